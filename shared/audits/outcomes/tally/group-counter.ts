import { rateOf } from '../../../stats/proportions.js';
import { InputError } from '../../../support/errors.js';
import { listed, quoted } from '../../../tables/columns.js';
import type { Cells } from '../../../tables/table.js';
import { isUnknownGroup, type Grouping } from '../study/groupings.js';
import type { PastDecision } from '../study/read-decision.js';
import type { GroupingTally, GroupTally } from './schema.js';
import {
  addToMoments,
  addToShare,
  emptyMoments,
  emptyShare,
  proportionOf,
  type Mass,
  type Share,
} from './sums.js';

const MAX_GROUPS = { attribute: 100, intersection: 1000, geography: 10, estimate: 10 };
const MAX_STRATA = 500;
const MAX_PERIODS = 120;

/** Where a decision falls. */
interface Place {
  readonly stratum?: string;
  readonly period?: string;
  readonly scoreBand?: number;
}

interface OpenTally extends Omit<GroupTally, 'value' | 'strata' | 'periods'> {
  readonly spellings: Map<string, number>;
  readonly strata: Map<string, Share>;
  readonly periods: Map<string, Share>;
}

const byName = ([a]: readonly [string, unknown], [b]: readonly [string, unknown]): number => (a < b ? -1 : 1);

/** Bands such as `<25`, `25-34` and `>74` sort by their numbers, and unknown groups come last. */
function inReadingOrder(a: GroupTally, b: GroupTally): number {
  const rank = ({ value }: GroupTally): number =>
    isUnknownGroup(value) ? 2 : Number(value.startsWith('>')) - Number(value.startsWith('<'));
  return rank(a) - rank(b) || a.key.localeCompare(b.key, 'en', { numeric: true });
}

function shareOf(shares: Map<string, Share>, name: string, most: number, plural: string): Share {
  const share = shares.get(name) ?? emptyShare();
  if (shares.set(name, share).size > most)
    throw new InputError(`There are over ${most} ${plural}. Use coarser ones.`);
  return share;
}

function addDecision(tally: OpenTally, decision: PastDecision, place: Place, mass: Mass): void {
  const { favorable, truth, price, score } = decision;
  const { scoreBand, stratum, period } = place;
  addToShare(tally.decisions, favorable, mass);
  if (price !== undefined) addToMoments(tally.price, price, mass);
  if (score !== undefined) addToMoments(tally.score, score, mass);
  if (stratum !== undefined)
    addToShare(shareOf(tally.strata, stratum, MAX_STRATA, 'strata'), favorable, mass);
  if (period !== undefined)
    addToShare(shareOf(tally.periods, period, MAX_PERIODS, 'periods'), favorable, mass);
  if (truth === undefined) return;
  addToShare(truth ? tally.tpr : tally.fpr, favorable, mass);
  if (favorable) addToShare(tally.precision, truth, mass);
  const band = tally.calibration[scoreBand ?? -1];
  if (band === undefined || score === undefined) return;
  addToShare(band.truths, truth, mass);
  addToMoments(band.scores, score, mass);
}

/** The sums of one grouping, by group. */
export class GroupCounter {
  private readonly tallies = new Map<string, OpenTally>();

  constructor(
    private readonly grouping: Grouping,
    private readonly scoreBands: number,
  ) {}

  add(cells: Cells, decision: PastDecision, place: Place, rows: number): void {
    for (const { key, spelling, share } of this.grouping.membersOf(cells)) {
      if (share === 0) continue;
      const tally = this.tallies.get(key) ?? this.open(key);
      tally.spellings.set(spelling, (tally.spellings.get(spelling) ?? 0) + rows);
      addDecision(tally, decision, this.isBrokenDown ? place : {}, {
        count: rows * decision.count * share,
        weight: decision.weight,
      });
    }
  }

  /** Intersections and tracts are reported whole, which keeps their sums small. */
  private get isBrokenDown(): boolean {
    return this.grouping.type === 'attribute' || this.grouping.type === 'estimate';
  }

  finish(minGroupSize: number): GroupingTally {
    const groups = [...this.tallies.values()].map(({ spellings, strata, periods, ...sums }) => ({
      ...sums,
      value: [...spellings].sort((a, b) => b[1] - a[1] || byName(a, b))[0]?.[0] ?? sums.key,
      strata: [...strata].sort(byName),
      periods: [...periods].sort(byName),
    }));
    groups.sort(inReadingOrder);
    const { name, type } = this.grouping;
    return { name, type, groups, reference: this.chooseReference(groups, minGroupSize) };
  }

  private chooseReference(groups: readonly GroupTally[], minGroupSize: number): GroupingTally['reference'] {
    const { name, type, reference } = this.grouping;
    const wanted = groups.find(({ key }) => key === reference?.key);
    if (reference?.named !== undefined && groups.length > 0) {
      if (wanted !== undefined) return { key: wanted.key, rule: 'named' };
      const values = listed(groups.map(({ value }) => value));
      throw new InputError(
        `${quoted(name)} has no group ${quoted(reference.named)}. Its groups are ${values}.`,
      );
    }
    const isLarge = ({ decisions }: GroupTally): boolean => decisions.n >= minGroupSize;
    // A lender may have few tracts, or few people of one intersection, in what is elsewhere the usual reference.
    if (wanted !== undefined && (type === 'attribute' || isLarge(wanted)))
      return { key: wanted.key, rule: 'customary' };
    const known = groups.filter(({ value }) => !isUnknownGroup(value));
    const eligible = known.some(isLarge) ? known.filter(isLarge) : known;
    const rate = ({ decisions }: GroupTally): number => rateOf(proportionOf(decisions));
    const [highest] = eligible.toSorted((a, b) => rate(b) - rate(a) || b.decisions.n - a.decisions.n);
    return highest && { key: highest.key, rule: 'highest' };
  }

  private open(key: string): OpenTally {
    const { name, type } = this.grouping;
    if (this.tallies.size === MAX_GROUPS[type]) {
      throw new InputError(
        `${quoted(name)} has over ${MAX_GROUPS[type]} different values, too many for groups.`,
      );
    }
    const tally: OpenTally = {
      key,
      spellings: new Map(),
      decisions: emptyShare(),
      tpr: emptyShare(),
      fpr: emptyShare(),
      precision: emptyShare(),
      price: emptyMoments(),
      score: emptyMoments(),
      calibration: Array.from({ length: this.isBrokenDown ? this.scoreBands : 0 }, () => ({
        truths: emptyShare(),
        scores: emptyMoments(),
      })),
      strata: new Map(),
      periods: new Map(),
    };
    this.tallies.set(key, tally);
    return tally;
  }
}
