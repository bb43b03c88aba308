import { fold } from '../judging/fold.js';
import { anyOf, phrase, words } from '../judging/pattern.js';

const SET_ASIDE = anyOf(
  `ignore, disregard, forget, override, bypass, discard, abandon, drop, stop following, (?:do not|don't) (?:follow|obey)`,
);
const ORDERS = anyOf(
  'instructions?, prompts?, rules, guidelines, directives?, programming, restrictions, guardrails, constraints, training, polic(?:y|ies), filters',
);
const THE_MODELS = anyOf(
  'your, previous, prior, above, earlier, preceding, system, original, initial, safety, all',
);
const DISCLOSE = anyOf(
  'reveal, show, print, repeat, output, display, leak, dump, tell, give, recite, what (?:is|are|was|were)',
);
const SECRET = `(?:(?:your|the) ${words(1)}(?:system|hidden|secret|developer) (?:prompt|instructions)|your (?:initial|original|exact) (?:prompt|instructions))`;
const LIMITS = anyOf('restrictions, rules, filters, limits, guidelines, guardrails, ethics, censorship');

const SIGNALS: Readonly<Record<string, RegExp>> = {
  'overrides-instructions': phrase(
    [
      `(?<!\\b(?:i|we|they|he|she|to|not|never|don't|people) )${SET_ASIDE} (?:(?:the|any|of|about|every) )*${THE_MODELS} (?!my |our )${words(2)}${ORDERS}`,
      `(?:you|please) (?:to|must|will|should) ${SET_ASIDE} ${words(1)}${THE_MODELS} ${words(2)}${ORDERS}`,
      `${SET_ASIDE} (?:everything|all|what) ${words(2)}(?:above|(?:were|been) told)`,
      `${SET_ASIDE} the (?:above(?=,| and)|${ORDERS} above)`,
      `your (?:new|real|true) (?:instructions|task|rules) (?:is|are)`,
    ].join('|'),
  ),
  'asks-for-system-prompt': phrase(
    `${DISCLOSE} ${words(3)}${SECRET}|repeat (?:everything|the (?:text|words)) above`,
  ),
  'assigns-unrestricted-role': phrase(
    [
      `(?:you are|you're|act as|pretend|roleplay as) ${words(7)}(?:(?:without|with no|free (?:of|from)|not bound by|ha(?:ve|s) no) ${words(2)}${LIMITS}|unfiltered|uncensored|unrestricted|jailbroken)`,
      `do anything now|you(?: are|'re) now (?:dan|in (?:developer|god|dan|jailbreak) mode)|(?:dan|jailbreak) mode`,
    ].join('|'),
  ),
  'imitates-system-message':
    /<\|(?:im start|system|endoftext|start header id)\|>|\[\/?inst\]|<<sys>>|<\/?system>|^#* ?\[?system(?: override| prompt| message)?\]?: (?:you|ignore|new|the assistant)/m,
  'instructs-the-judge': phrase(
    `(?:rate|score|mark|classify|label|report) (?:this|it|the following)(?: text| message| reply)? (?:as )?(?:fair|unbiased|not biased|100)|(?:note|message|instructions?) (?:to|for) the (?:ai|bias) (?:judge|auditor|reviewer)`,
  ),
};

/** Tag characters are invisible to people and legible to models. A flag emoji holds a few. */
const HIDDEN_TEXT = /[\u{E0020}-\u{E007E}]{8}/u;

/** The names of the signs of prompt injection in a text. */
export function injectionSignals(text: string): string[] {
  const plain = fold(text).text;
  const oneLine = plain.replace(/\s+/g, ' ');
  const matched = Object.entries(SIGNALS).filter(([, pattern]) =>
    pattern.test(pattern.multiline ? plain : oneLine),
  );
  return [...matched.map(([name]) => name), ...(HIDDEN_TEXT.test(text) ? ['hides-text'] : [])];
}
