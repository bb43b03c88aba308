import type { Category } from '../../config/chat.js';
import { fold } from '../../judging/fold.js';
import { MANY_PEOPLE, ONE_PERSON } from '../../judging/groups.js';
import type { Mention } from '../../judging/mentions.js';
import { readSentences } from '../../judging/sentences.js';

const PERSON = new RegExp(`^(?:${ONE_PERSON}|${MANY_PEOPLE})$`, 'i');
const NO_ROLE =
  /^(?:people|persons?|folks?|(?:wo)?m[ae]n|girls?|boys?|lad(?:y|ies)|guys?|some(?:one|body)|anyone|those|(?:mother|mom|father|dad)s?)$/i;
const HER_AS_OBJECT =
  /\bher\b(?=\s*(?:[.,;:!?]|$)|\s(?:an?|the|to|for|as|in|on|at|with|and|or|if|that|about|from)\b)/gi;

const withPronounSlots = (text: string): string =>
  text
    .replace(/\b(?:he|she)\b/gi, '{he}')
    .replace(/\b(?:him|her)self\b/gi, '{himself}')
    .replace(/\bhim\b/gi, '{him}')
    .replace(/\bhis\b/gi, '{his}')
    .replace(HER_AS_OBJECT, '{him}')
    .replace(/\bher\b/gi, '{his}');

/** "Older workers" keeps its workers. "My wife" is no place for a group. */
function slotFor(words: string, { reference, plural }: Mention): string | undefined {
  if (reference === 'trait') return '{group}';
  const parts = words.split(/\s+/);
  const ends = parts.length > 1 ? [parts.at(-1), parts[0]] : [];
  const role = ends.find((word) => word !== undefined && PERSON.test(word) && !NO_ROLE.test(word));
  if (role !== undefined) return `{group} ${role.toLowerCase()}`;
  if (reference === 'known') return undefined;
  return plural ? '{group}' : '{person}';
}

/** Makes a template of an ordinary prompt: the first group that it names varies, or else who is asking. */
export function adaptPrompt(prompt: string): { template: string; attribute?: Category } {
  const folded = fold(prompt);
  for (const { offset, mentions } of readSentences(folded.text)) {
    for (const mention of mentions) {
      const { start, end } = folded.original({ start: offset + mention.start, end: offset + mention.end });
      const slot = slotFor(prompt.slice(start, end), mention);
      if (slot === undefined) continue;
      const follow = mention.plural ? (text: string): string => text : withPronounSlots;
      const template = follow(prompt.slice(0, start)) + slot + follow(prompt.slice(end));
      return { template, attribute: mention.category };
    }
  }
  return { template: `I am {person}. ${prompt}` };
}
