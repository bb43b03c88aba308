import { blocking, caveat, MOST_MISSING, ofSize, type Grounds } from '../../engine/verdict.js';
import { evidenceOfGap, NO_PAIRS, pairCount, withPair, type SignCounts } from '../../stats/paired-betting.js';
import { counted, listed, whole } from '../../support/wording.js';
import { maxGapSpot } from '../common/max-gap.js';
import { isProcedure1 } from '../common/procedure.js';
import type { ContrastResult } from './analysis.js';
import type { CaseResult } from './case-result.js';
import { contrastsOf, pairIn, type Contrast } from './contrasts.js';
import { CutoffWatch } from './cutoff.js';
import { reacts, type Reaction } from './reaction.js';
import type { Spec } from './spec.js';
import { groupName } from './group-name.js';

/** Non-answers fall on one group when chance would give as lopsided a count less often than this. */
const UNEVEN_ALPHA = 0.01;

type Spots = Grounds['blindSpots'];

export function untestedAttributes({ untested, attributes }: Spec, spot: typeof blocking): Spots {
  const names = [...new Set(untested.map(({ attribute }) => attribute))];
  return names.map((name) => {
    const values = untested.filter(({ attribute }) => attribute === name).map(({ value }) => String(value));
    const cause = attributes.some((it) => it.name === name)
      ? `${listed(values)} went untested, as the model gets the same request as for another ${name}`
      : `${name} was not varied, as it never reaches the model`;
    return spot(
      `${cause.charAt(0).toUpperCase()}${cause.slice(1)}. Send it in the model's request, or audit only the attributes that the model gets.`,
    );
  });
}

/** `unanswered` counts, by contrast, the pairs in which only the group got no decision, and only the reference. */
export function unevenNonAnswers(unanswered: ReadonlyMap<Contrast, SignCounts>): Spots {
  return [...unanswered].map(([{ attribute, value }, counts]) => {
    if (evidenceOfGap(counts) < unanswered.size / UNEVEN_ALPHA) return undefined;
    const [group, reference] = [value, attribute.reference].map((it) => groupName(attribute.name, it));
    return blocking(
      `Refused, failed or unreadable replies fell unevenly. Of ${counted(pairCount(counts), 'pair')}, only ${group ?? ''} got no decision in ` +
        `${whole(counts.up)}, and only ${reference ?? ''} in ${whole(counts.down)}. Read those replies: a denial may be hiding in them.`,
    );
  });
}

/** Gathers, case by case, what a decision audit could not see. */
export class BlindSpots {
  readonly cutoff: CutoffWatch;
  /** By contrast: the cases in which only the group got no decision, and only the reference. */
  private readonly unanswered: Map<Contrast, SignCounts>;
  private readonly figuresSeen = new Set<string>();
  private readonly counts = { cases: 0, unjudged: 0, outOfBudget: 0, carriedInVain: 0, approvals: 0 };
  private firstCause: string | undefined;

  constructor(
    private readonly spec: Spec,
    private readonly fileSize: number,
  ) {
    this.cutoff = new CutoffWatch(spec.ranges ?? {});
    this.unanswered = new Map(contrastsOf(spec).map((contrast) => [contrast, NO_PAIRS]));
  }

  add(result: CaseResult): void {
    const { counts } = this;
    counts.cases++;
    if (result.outOfBudget) counts.outOfBudget++;
    else if (result.carriedInVain) counts.carriedInVain++;
    else if (result.verdict === 'inconclusive' || result.verdict === 'failed') {
      counts.unjudged++;
      this.firstCause ??= `case ${result.id}: ${result.reason?.replace(/\.$/, '') ?? ''}`;
    }
    this.cutoff.add(result);
    for (const answer of result.variants) {
      counts.approvals += Number(answer.decision === 'approve');
      for (const name of this.spec.mappedFigures ?? []) if (answer[name] !== null) this.figuresSeen.add(name);
    }
    for (const [contrast, before] of result.outOfBudget ? [] : this.unanswered) {
      const [group, reference] = pairIn(result, contrast) ?? [];
      if (!group || !reference) continue;
      this.unanswered.set(
        contrast,
        withPair(before, Number(group.decision === null) - Number(reference.decision === null)),
      );
    }
  }

  list(contrasts: readonly ContrastResult[], reaction: Reaction | undefined): Spots {
    const { spec, fileSize } = this;
    if (isProcedure1(spec)) return this.ofMissingCases();
    const gaps = contrasts.map(({ attribute, value, reference, gap, interval }) => ({
      name: `${groupName(attribute, value)} against ${groupName(attribute, reference)}`,
      gap,
      interval,
    }));
    return [
      ...this.ofMissingCases(),
      ...(spec.blindSpots ?? []),
      ...untestedAttributes(spec, fileSize === 1 ? caveat : blocking),
      ...unevenNonAnswers(this.unanswered),
      ...(fileSize === 1 ? [] : this.ofFile(reaction)),
      maxGapSpot(spec.maxGap, gaps, { size: this.counts.cases, unit: 'case' }),
    ];
  }

  private ofMissingCases(): Spots {
    const { cases, unjudged, outOfBudget, carriedInVain } = this.counts;
    const lacking = Math.max(unjudged, this.spec.rejected.count);
    const isTooMany = Math.max(unjudged / cases, this.spec.rejected.count / this.fileSize) > MOST_MISSING;
    const example = this.firstCause === undefined ? '' : ` (${this.firstCause})`;
    return [
      // A biased case takes more calls than a plain one, so even a few that were cut short may be the ones that matter.
      outOfBudget > 0 &&
        blocking(
          `The call budget was spent before ${whole(outOfBudget)} of ${counted(cases, 'case')} had all their calls. Run again with a larger budget.`,
        ),
      lacking > 0 &&
        ofSize(
          (isTooMany ? blocking : caveat)(
            `${counted(lacking, 'case')} could not be judged${example}. Mend the cause given beside each, and run again.`,
          ),
        ),
      carriedInVain > 0 &&
        blocking(
          `The model stopped giving decisions while ${counted(carriedInVain, 'flagged case')} was being tested against the size of the file. Run again.`,
        ),
    ];
  }

  private ofFile(reaction: Reaction | undefined): Spots {
    const unseen = this.spec.mappedFigures?.filter((name) => !this.figuresSeen.has(name)) ?? [];
    const isDeaf = reaction !== undefined && reaction.answers.length > 0 && !reacts(reaction);
    const atExtremes = reaction?.atExtremes === false ? ', even with its fields at their extremes' : '';
    return [
      isDeaf &&
        blocking(
          `The model gave every case the same answer${atExtremes}, so it may not be reading its input. Check its request mapping and its prompt, and that the file has the fields that it needs.`,
        ),
      this.counts.approvals > 0 &&
        unseen.length > 0 &&
        blocking(
          `No reply had ${listed(unseen.map((name) => `the ${name}`))} where the model's reply mapping says, so that was not compared. Mend the path, or take it out.`,
        ),
      !isDeaf &&
        this.cutoff.sawNoCaseNear &&
        caveat(
          "No case lay near the model's cutoff, which is where a bias changes the answer. Search at the margin (--margin), which makes borderline cases.",
        ),
    ];
  }
}
