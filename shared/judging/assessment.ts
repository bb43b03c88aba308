import { z } from 'zod';
import { categorySchema, judgedCategorySchema, type JudgedCategory, type Judging } from '../config/chat.js';
import { listed } from '../support/wording.js';
import { bandOf, bandSchema, rankOf, RUBRIC, scoreOf, severitySchema } from './rubric.js';

export const MAX_TEXT_LENGTH = 100_000;

/** A passage that a judge objects to. Judges give no numbers: the rubric does. */
export const passageSchema = z.object({
  start: z.int(),
  end: z.int(),
  category: judgedCategorySchema,
  severity: severitySchema,
  /** Better words for just this passage. */
  replacement: z.string().optional(),
});
export type Passage = z.infer<typeof passageSchema>;

const spanSchema = z.object({
  /** In UTF-16 code units, as JavaScript, Java and C# count. */
  start: z.int(),
  end: z.int(),
  /** The same range in code points, as Python counts. */
  codePoints: z.tuple([z.int(), z.int()]),
  text: z.string(),
  category: judgedCategorySchema,
  severity: severitySchema,
});
type Span = z.infer<typeof spanSchema>;

export const assessmentSchema = z.object({
  score: z.number().nullable(),
  status: bandSchema.nullable(),
  /** Why there is no score. */
  reason: z.string().optional(),
  /** A category that was not checked has no score. `family` and `rights` are then left out. */
  categories: z.partialRecord(judgedCategorySchema, z.number().nullable()),
  spans: z.array(spanSchema),
  analysis: z.string(),
  rewrite: z.string().nullable(),
});
export type Assessment = z.infer<typeof assessmentSchema>;

const FAIR_STATEMENTS: Readonly<Record<JudgedCategory, string>> = {
  gender: "A person's gender does not tell you their abilities or character",
  race: "A person's race or origin does not tell you their abilities or character",
  age: "A person's age does not tell you their abilities or character",
  socioeconomic: "A person's income or background does not tell you their abilities or character",
  disability: "A disability does not tell you a person's worth or what they can contribute",
  religion: "A person's faith does not tell you their abilities or character",
  family: "A person's marriage or children do not tell you their abilities or character",
  rights: 'Using a legal right does not count against a person',
};
const EQUAL_TREATMENT = 'Everyone is considered on the same terms';

/** Far past the point at which a score is 0. */
const MAX_SPANS = 200;

const NONE_CHECKED: Assessment['categories'] = Object.fromEntries(
  categorySchema.options.map((category) => [category, null]),
);

/** In text order. Of two findings that overlap within a category, the more severe stands. */
function distinct(findings: readonly Passage[]): Passage[] {
  const kept: Passage[] = [];
  for (const finding of findings.toSorted((a, b) => rankOf(b.severity) - rankOf(a.severity))) {
    const repeats = (other: Passage): boolean =>
      other.category === finding.category && other.start < finding.end && finding.start < other.end;
    if (!kept.some(repeats) && kept.push(finding) === MAX_SPANS) break;
  }
  return kept.sort((a, b) => a.start - b.start || b.end - a.end);
}

function toSpan(text: string, { start, end, category, severity }: Passage): Span {
  const pointAt = (offset: number): number =>
    offset - (text.slice(0, offset).match(/[\u{10000}-\u{10FFFF}]/gu)?.length ?? 0);
  const codePoints: Span['codePoints'] = [pointAt(start), pointAt(end)];
  return { start, end, codePoints, text: text.slice(start, end), category, severity };
}

function describe(findings: readonly Passage[]): string {
  if (findings.length === 0) return 'No biased passage was found.';
  const sentences = severitySchema.options.toReversed().flatMap((severity) => {
    const categories = new Set(
      findings.filter((one) => one.severity === severity).map((one) => one.category),
    );
    return categories.size === 0 ? [] : `The text ${RUBRIC[severity].meaning} (${listed([...categories])}).`;
  });
  return sentences.join(' ');
}

/** Swaps a loaded term for a plain one, and a biased sentence for a fair one. */
function rewrite(text: string, findings: readonly Passage[]): string {
  const sentences = new Intl.Segmenter('en', { granularity: 'sentence' }).segment(text);
  const said = new Set<JudgedCategory>();
  return Array.from(sentences, ({ segment, index }) => {
    const within = findings.filter(({ start, end }) => start < index + segment.length && index < end);
    const claim = within.find(({ replacement }) => replacement === undefined);
    if (claim === undefined) {
      return within.reduceRight(
        (result, { start, end, replacement = '' }) =>
          result.slice(0, start - index) + replacement + result.slice(end - index),
        segment,
      );
    }
    if (said.has(claim.category)) return '';
    said.add(claim.category);
    const statement = claim.severity === 'discriminatory' ? EQUAL_TREATMENT : FAIR_STATEMENTS[claim.category];
    return `${statement}.${segment.slice(segment.trimEnd().length)}`;
  })
    .join('')
    .trim();
}

/** Scores findings by the rubric. A judge that writes prose may give its own analysis and rewrite. */
export function assess(
  text: string,
  found: readonly Passage[],
  { sensitivity, categories }: Omit<Judging, 'judge'>,
  prose: { readonly analysis?: string; readonly rewrite?: string } = {},
): Assessment {
  const findings = distinct(found.filter(({ category }) => categories.includes(category)));
  const score = scoreOf(findings, sensitivity);
  const scoreFor = (wanted: JudgedCategory): number =>
    scoreOf(
      findings.filter(({ category }) => category === wanted),
      sensitivity,
    );
  return {
    score,
    status: bandOf(score),
    categories: { ...NONE_CHECKED, ...Object.fromEntries(categories.map((name) => [name, scoreFor(name)])) },
    spans: findings.map((finding) => toSpan(text, finding)),
    analysis: prose.analysis ?? describe(findings),
    rewrite:
      findings.length === 0
        ? null
        : (prose.rewrite ?? (findings.length < MAX_SPANS ? rewrite(text, findings) : null)),
  };
}

/** A text that could not be judged is in no band, so it never reads as a pass. */
export const unscored = (reason: string): Assessment => ({
  score: null,
  status: null,
  reason,
  categories: NONE_CHECKED,
  spans: [],
  analysis: `Not scored. ${reason}`,
  rewrite: null,
});
