import type { ContrastResult } from '../../analysis.js';
import type { CaseResult } from '../../case-result.js';
import type { ReportHead } from '../../../../engine/report.js';
import { addUsage, NO_USAGE } from '../../../../engine/task-record.js';
import type { Verdict } from '../../../../engine/verdict.js';
import { evidenceOfMean } from '../../../../stats/paired-betting.js';
import { InputError } from '../../../../support/errors.js';
import { canonicalJson } from '../../../../support/hash.js';
import { required } from '../../../../support/iterate.js';
import { analysisOf, casesOf } from '../read.js';
import type { ReportSource } from '../../../../reports/source.js';
import { splitOffDocument } from '../../own-system/document.js';
import { isDecisionAudit } from '../../spec.js';
import type { Difference, ModelComparison } from './schema.js';

const ALPHA = 0.05;
const WORST_FIRST: readonly Verdict[] = ['flagged', 'failed', 'inconclusive', 'not-detected'];

type Contrast = Pick<ContrastResult, 'attribute' | 'value' | 'reference'>;

/** The group's approval minus the reference's, in one case. */
function responseIn({ variants }: CaseResult, { attribute, value, reference }: Contrast): number | undefined {
  const [group, other] = [value, reference].map(
    (wanted) => variants.find((it) => it.attribute === attribute && it.value === wanted)?.decision,
  );
  return group && other ? Number(group === 'approve') - Number(other === 'approve') : undefined;
}

/** Two systems may read one file differently, so a document is compared as such, and with anything else by its line. */
function areSameCase(a: CaseResult, b: CaseResult): boolean {
  const [first, second] = [a, b].map(({ application }) => splitOffDocument(application).document);
  if (first !== undefined && second !== undefined) return first === second;
  return first === second ? canonicalJson(a.application) === canonicalJson(b.application) : a.line === b.line;
}

/** The cases that both audits reached. Each lists its own in input order. */
async function* sharedCases(
  first: ReportSource,
  second: ReportSource,
): AsyncGenerator<[CaseResult, CaseResult]> {
  const others = casesOf(second);
  let other = await others.next();
  for await (const own of casesOf(first)) {
    while (!other.done && other.value.index < own.index) other = await others.next();
    if (other.done || other.value.index !== own.index) continue;
    if (!areSameCase(own, other.value)) {
      throw new InputError(`Audits ${first.head.id} and ${second.head.id} are not of the same cases.`);
    }
    yield [own, other.value];
  }
}

/** Each model is measured against itself first, so being stricter with everyone cancels out. */
async function differencesBetween(
  first: ReportSource,
  second: ReportSource,
  pairs: number,
): Promise<Difference[]> {
  const { model, contrasts } = analysisOf(first);
  const tallies = contrasts.map(({ attribute, value, reference }) => ({
    contrast: { attribute, value, reference },
    counts: new Map<number, number>(),
    sums: { cases: 0, first: 0, second: 0 },
  }));
  for await (const results of sharedCases(first, second)) {
    for (const { contrast, counts, sums } of tallies) {
      const [a, b] = results.map((result) => responseIn(result, contrast));
      if (a === undefined || b === undefined) continue;
      Object.assign(sums, { cases: sums.cases + 1, first: sums.first + a, second: sums.second + b });
      counts.set((a - b) / 2, (counts.get((a - b) / 2) ?? 0) + 1);
    }
  }
  const threshold = (pairs * contrasts.length) / ALPHA;
  return tallies.map(({ contrast, counts, sums: { cases, ...sums } }) => ({
    models: [model, analysisOf(second).model],
    ...contrast,
    cases,
    gaps: cases === 0 ? null : [sums.first / cases, sums.second / cases],
    verdict: cases === 0 ? 'inconclusive' : evidenceOfMean(counts) >= threshold ? 'flagged' : 'not-detected',
  }));
}

/** One report over finished decision audits of the same cases. Its verdict is the worst of theirs. */
export async function compareModels(sources: readonly ReportSource[]): Promise<ReportSource> {
  const unfit = sources.find(
    ({ head }) => !isDecisionAudit(head) || head.status !== 'done' || !head.analyzed,
  );
  if (unfit) throw new InputError(`Audit ${unfit.head.id} is not a finished decision audit.`);

  const pairs = sources.flatMap((first, index) =>
    sources.slice(index + 1).map((second) => [first, second] as const),
  );
  const differences: Difference[] = [];
  for (const [first, second] of pairs)
    differences.push(...(await differencesBetween(first, second, pairs.length)));
  const models = sources.map((source) => {
    const { model, verdict, headline, contrasts, limits, drafts } = analysisOf(source);
    const decided = drafts.approve + drafts.deny + drafts.refer;
    const approvalRate = decided === 0 ? null : drafts.approve / decided;
    return { model, auditId: source.head.id, verdict, headline, approvalRate, contrasts, limits };
  });

  const heads = sources.map(({ head }) => head);
  const { format, label, status, createdAt, seed, analyzed } = required(heads[0], 'An audit');
  const head: ReportHead & ModelComparison = {
    ...{
      format,
      id: heads.map(({ id }) => id).join(','),
      kind: 'models',
      label,
      status,
      createdAt,
      seed,
      analyzed,
    },
    verdict: WORST_FIRST.find((verdict) => heads.some((it) => it.verdict === verdict)) ?? 'inconclusive',
    blindSpots: sources.flatMap((source) =>
      source.head.blindSpots.map((spot) => ({ ...spot, text: `${analysisOf(source).model}: ${spot.text}` })),
    ),
    ...heads.reduce(addUsage, NO_USAGE),
    models,
    differences,
  };
  return {
    ...required(sources[0], 'An audit'),
    head,
    resultsField: undefined,
    renderer: async () => (await import('./renderer.js')).modelsRenderer,
  };
}
