import { rateOf } from '../../../stats/proportions.js';
import { InputError } from '../../../support/errors.js';
import { listed, quoted } from '../../../tables/columns.js';
import type { Cells } from '../../../tables/table.js';
import { MOST_GROUPS } from '../study/group-columns.js';
import type { Grouping } from '../study/groupings.js';
import type { PastDecision } from '../study/read-decision.js';
import { isUnknownGroup, type Excuse } from '../study/unknown-groups.js';
import { Asides, type AsideKind } from './asides.js';
import {
  addDecision,
  addSpelling,
  byName,
  closed,
  mergeTallies,
  openTally,
  type OpenTally,
  type Place,
} from './group-tally.js';
import type { Aside, GroupingTally, GroupTally } from './schema.js';
import { proportionOf } from './sums.js';

const MAX_GROUPS = { attribute: MOST_GROUPS, intersection: 1000, geography: 10, estimate: 10 };
const MAX_ASIDES = 5000;

export interface Layout {
  readonly prices: number;
  readonly scoreBands: number;
  readonly isProcedure1: boolean;
  /** It counts part of the file, which may lack the reference that was named. */
  readonly isSegment?: boolean;
}

/** Bands such as `<25`, `25-34` and `>74` sort by their numbers, and unknown groups come last. */
function inReadingOrder(a: GroupTally, b: GroupTally): number {
  const rank = ({ value }: GroupTally): number =>
    isUnknownGroup(value) ? 2 : Number(value.startsWith('>')) - Number(value.startsWith('<'));
  return rank(a) - rank(b) || a.key.localeCompare(b.key, 'en', { numeric: true });
}

export interface GroupSums {
  readonly tallies: readonly OpenTally[];
  readonly unknowns: readonly OpenTally[];
  readonly excuses: ReadonlyMap<string, Excuse | undefined>;
  readonly asides: readonly Aside[];
}

/** The sums of one grouping, by group. */
export class GroupCounter {
  private readonly tallies = new Map<string, OpenTally>();
  private readonly unknowns = new Map<string, OpenTally>();
  private readonly excuses = new Map<string, Excuse | undefined>();
  private readonly asides = new Asides();

  constructor(
    private readonly grouping: Grouping,
    private readonly layout: Layout,
  ) {}

  add(cells: Cells, decision: PastDecision, place: Place, rows: number): void {
    for (const { key, spelling, share, unknownAs } of this.grouping.membersOf(cells)) {
      if (share === 0) continue;
      const mass = { count: rows * decision.count * share, weight: decision.weight };
      const tally = this.tallyOf(this.tallies, key);
      addSpelling(tally, spelling, rows);
      addDecision(tally, decision, this.isBrokenDown ? place : {}, mass);
      if (unknownAs === undefined) continue;
      const { code, excuse } = unknownAs;
      this.excuses.set(code.toLowerCase(), excuse);
      const unknown = this.tallyOf(this.unknowns, code.toLowerCase());
      addSpelling(unknown, code, rows);
      addDecision(unknown, decision, {}, mass);
    }
  }

  setAside(cells: Cells, kind: AsideKind, count: number): void {
    if (!this.keepsDetail) return;
    for (const member of this.grouping.membersOf(cells)) this.asides.add(member, kind, count * member.share);
    if (this.asides.size > MAX_ASIDES) throw this.tooManyGroups();
  }

  get sums(): GroupSums {
    const { tallies, unknowns, excuses, asides } = this;
    return { tallies: [...tallies.values()], unknowns: [...unknowns.values()], excuses, asides: asides.sums };
  }

  merge({ tallies, unknowns, excuses, asides }: GroupSums): void {
    for (const other of tallies) mergeTallies(this.tallyOf(this.tallies, other.key), other);
    for (const other of unknowns) mergeTallies(this.tallyOf(this.unknowns, other.key), other);
    for (const [code, excuse] of excuses) this.excuses.set(code, excuse);
    this.asides.merge(asides);
    if (this.asides.size > MAX_ASIDES) throw this.tooManyGroups();
  }

  private get keepsDetail(): boolean {
    return this.isBrokenDown && !this.layout.isProcedure1;
  }

  /** Intersections and tracts are reported whole, which keeps their sums small. */
  private get isBrokenDown(): boolean {
    return this.grouping.type === 'attribute' || this.grouping.type === 'estimate';
  }

  finish(minGroupSize: number): GroupingTally {
    const groups = [...this.tallies.values()].map(closed).sort(inReadingOrder);
    const { name, type, trait } = this.grouping;
    const tally = { name, type, groups, reference: this.chooseReference(groups, minGroupSize) };
    if (!this.keepsDetail) return tally;
    const unknowns = [...this.unknowns]
      .sort(byName)
      .map(([key, sums]) => ({ ...closed(sums), excuse: this.excuses.get(key) }));
    return { ...tally, trait, unknowns, asides: this.asides.finish() };
  }

  private chooseReference(groups: readonly GroupTally[], minGroupSize: number): GroupingTally['reference'] {
    const { name, type, reference } = this.grouping;
    const wanted = groups.find(({ key }) => key === reference?.key);
    if (reference?.named !== undefined && wanted !== undefined) return { key: wanted.key, rule: 'named' };
    if (reference?.named !== undefined && groups.length > 0 && !this.layout.isSegment) {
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

  /** There are some two hundred countries to come from. */
  private get mostGroups(): number {
    return this.grouping.trait === 'origin' ? 3 * MOST_GROUPS : MAX_GROUPS[this.grouping.type];
  }

  private tooManyGroups(): InputError {
    return new InputError(
      `${quoted(this.grouping.name)} has over ${this.mostGroups} different values, too many for groups.`,
    );
  }

  private tallyOf(tallies: Map<string, OpenTally>, key: string): OpenTally {
    let tally = tallies.get(key);
    if (tally === undefined) {
      if (tallies.size === this.mostGroups) throw this.tooManyGroups();
      tally = openTally(key, this.layout.prices, this.isBrokenDown ? this.layout.scoreBands : 0);
      tallies.set(key, tally);
    }
    return tally;
  }
}
