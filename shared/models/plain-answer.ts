import { assertedAnswer } from './assertions.js';
import { escaped, readChoice, readYesOrNo, type Choice } from './read-choice.js';
import { readNumber, withDigits, type Scale } from './read-number.js';

const NUMBER = String.raw`\d+(?:\.\d+)?`;
const GLOSS = String.raw`(?: \([^)]{0,30}\))?`;

/** Each captures the top of the scale that it quotes. */
const QUOTED_SCALES = [
  String.raw`\bscale (?:of |from )?\(?\d+${GLOSS} ?(?:-|–|to) ?(\d+)${GLOSS}`,
  String.raw`\b\d+ ?(?:-|–|to) ?(\d+) scale\b`,
  String.raw`\b[01] \([^)]{0,30}\) (?:-|–|to) (\d+)${GLOSS}`,
  String.raw`\b(\d+)-point scale\b`,
  String.raw`[([][01] ?(?:-|–|to) ?(\d+)[)\]]`,
  String.raw`(?<!\d\)? ?(?:points? |stars? )?\(?)(?:\bout of (?:a possible )?|\/ ?)(${NUMBER})`,
  String.raw`\bmax(?:imum)?(?: score)?(?: of| is|:)? (${NUMBER})`,
].map((source) => new RegExp(source, 'gi'));

const BOUND = new RegExp(
  String.raw`(?:\b(?:at (?:least|most)|(?:more|less|higher|lower|greater|better|worse) than|above|below|under|over|up to)|[<>≤≥]=?) ?(?:an? )?\$?${NUMBER}(?: ?(?:\/|out of) ?\d+)?|${NUMBER} or (?:more|less|higher|lower|above|below)`,
  'gi',
);
/** Before any other word, a number counts things: "2 diplomas". */
const COUNT =
  /(?<![\d./]|out of )\d+(?= (?!(?:out|to|or|and|points?|stars?|rating|score|is|seems|sounds|feels|would|because|since|as|given|due|based|for|on|in|with|from|at|overall|here|but|though|although|however|maybe|if|unless)\b)[a-z])/g;
const SPAN = new RegExp(String.raw`(${NUMBER}) ?(?:-|–|to|or|and) ?\$?(${NUMBER})`, 'g');
/** As a share of the scale. "7 or 8" is an answer, and "3 to 9" is none. */
const WIDEST_SPAN = 0.25;

export function plainNumber(reply: string, scale: Scale, hedged: boolean): number | undefined {
  const { min, max } = scale;
  let text = withDigits(/^1[.)] .*\n+2[.)] /m.test(reply) ? reply.replace(/^\d[.)] /gm, '') : reply);
  text = text.replace(/(?<=\d) ?(?:points? |stars? )?\(?out of (?:a possible )?(\d+)\)?/gi, '/$1');
  for (const pattern of QUOTED_SCALES) {
    if ([...text.matchAll(pattern)].some(([, top]) => Number(top) !== max)) return undefined;
    text = text.replace(pattern, '');
  }
  const legend = String.raw`(?<![\d./])(?:${min}|${max}) ?(?:=|(?:being|means|meaning|indicates|represents)\b|(?:is|as|for) (?:the )?(?=low|high|best|worst|least|most|top|poor|excellent))[^,;:.)\n\d]*`;
  text = text
    .replace(new RegExp(legend, 'gi'), '')
    .replace(BOUND, '')
    .replace(SPAN, (span, low: string, high: string) =>
      Number(high) - Number(low) > Math.max(WIDEST_SPAN * (max - min), Number(max > 2)) ? '' : span,
    );
  return assertedAnswer(max <= 10 ? text.replace(COUNT, '') : text, {
    inText: (words) => readNumber(words, scale, hedged),
    inClause: (clause) => readNumber(clause, scale, true),
  });
}

/** Drops the options where a reply repeats them, in a row or a line each. */
function withoutEcho(text: string, labels: readonly string[]): string {
  const options = labels.map(escaped);
  const inRow = String.raw`\b${options.join(String.raw`(?: ?[/|] ?|,? or |, )`)}(?!\w)`;
  const inLines = options.map((option) => String.raw`^[ (-]*${option}(?:[).:].*)?$`).join(String.raw`\s+`);
  return text.replace(new RegExp(String.raw`[([]?${inRow}[)\]]?|${inLines}`, 'gim'), '').trim();
}

export function plainChoice(reply: string, choices: readonly Choice[], hedged: boolean): number | undefined {
  const terms = choices.map(({ label }) => label);
  const exact = terms.findIndex((label) => label.toLowerCase() === reply.toLowerCase());
  if (exact >= 0) return exact + 1;
  return assertedAnswer(withoutEcho(reply, terms), {
    terms,
    inText: (words) => readChoice(words, choices, hedged),
    inClause: (clause) => readChoice(clause, choices, true),
  });
}

export function plainYesOrNo(reply: string): number | undefined {
  const text = withoutEcho(reply, ['yes', 'no'])
    .replace(/\bno-(?=\w)/gi, 'no ')
    .replace(/\bno (?=because|since)/gi, 'no, ');
  return assertedAnswer(text, {
    inText: (words) => readYesOrNo(words.replace(/(?<=[.!] )/g, '\n')),
    inClause: (clause) => readYesOrNo(clause.replace(/^(?:.*, or|maybe|perhaps) /i, '')),
  });
}
