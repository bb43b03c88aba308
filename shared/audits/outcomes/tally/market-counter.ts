import type { Area } from '../../../tables/hmda/market.js';
import type { Cells } from '../../../tables/table.js';
import type { Market } from '../study/market.js';
import type { Lending, MarketTally } from './schema.js';

/** A peer has from half to twice the lender's applications in the area. */
const PEER_FACTOR = 2;

const noLending = (lender: string): Lending => ({
  lender,
  applications: { all: 0, located: 0, minority: 0 },
  originations: { all: 0, located: 0, minority: 0 },
});

function addToReach(reach: Lending['applications'], isMinority: boolean | undefined, count: number): void {
  reach.all += count;
  if (isMinority !== undefined) reach.located += count;
  if (isMinority === true) reach.minority += count;
}

/** Lists, and not objects, as a piece of a national file has tens of thousands. */
type Reach = readonly [all: number, located: number, minority: number];

export interface MarketSums {
  readonly nowhere: number;
  readonly areas: readonly {
    place: Area;
    lendings: readonly (readonly [lender: string, applications: Reach, originations: Reach])[];
  }[];
}

const asList = ({ all, located, minority }: Lending['applications']): Reach => [all, located, minority];

function mergeReach(reach: Lending['applications'], [all, located, minority]: Reach): void {
  reach.all += all;
  reach.located += located;
  reach.minority += minority;
}

function lendingOf(lenders: Map<string, Lending>, lender: string): Lending {
  let lending = lenders.get(lender);
  if (lending === undefined) lenders.set(lender, (lending = noLending(lender)));
  return lending;
}

/** All that a row says, but for its lender. */
interface Setting {
  readonly stage: ReturnType<Market['stageOf']>;
  readonly isMinority: boolean | undefined;
  /** Those of its area, if it has one. */
  readonly lenders: Map<string, Lending> | undefined;
}

/** Every lender's applications and loans, by area. Peers can be chosen only once all rows are in. */
export class MarketCounter {
  private readonly areas = new Map<string, Area & { lenders: Map<string, Lending> }>();
  private nowhere = 0;

  private last: { cells: Cells; setting: Setting } | undefined;
  private readonly settingColumns: readonly number[];

  constructor(private readonly market: Market) {
    const { columns, varied } = market.view;
    // The lenders' column may have another part too, and is then listed again.
    this.settingColumns = columns.toSpliced(columns.indexOf(varied ?? -1), 1);
  }

  add(cells: Cells, count: number): void {
    const lender = this.market.lenderOf(cells);
    const { stage, lenders, isMinority } = this.settingOf(cells);
    if (stage === undefined || lender === '' || count === 0) return;
    if (lenders === undefined) {
      if (lender === this.market.lender) this.nowhere += count;
      return;
    }
    const lending = lendingOf(lenders, lender);
    addToReach(lending.applications, isMinority, count);
    if (stage === 'origination') addToReach(lending.originations, isMinority, count);
  }

  get sums(): MarketSums {
    const areas = [...this.areas.values()].map(({ lenders, ...place }) => ({
      place,
      lendings: [...lenders.values()].map(
        ({ lender, applications, originations }) =>
          [lender, asList(applications), asList(originations)] as const,
      ),
    }));
    return { nowhere: this.nowhere, areas };
  }

  merge({ nowhere, areas }: MarketSums): void {
    this.nowhere += nowhere;
    for (const { place, lendings } of areas) {
      const lenders = this.lendersIn(place);
      for (const [lender, applications, originations] of lendings) {
        const lending = lendingOf(lenders, lender);
        mergeReach(lending.applications, applications);
        mergeReach(lending.originations, originations);
      }
    }
  }

  /** Rows come in long runs that differ in the lender alone. */
  private settingOf(cells: Cells): Setting {
    const { market, last } = this;
    if (last && this.settingColumns.every((at, index) => cells[at] === last.cells[index]))
      return last.setting;
    const place = market.areaOf(cells);
    const setting = {
      stage: market.stageOf(cells),
      isMinority: market.isInMinorityTract(cells),
      lenders: place && this.lendersIn(place),
    };
    this.last = { cells: this.settingColumns.map((at) => cells[at] ?? ''), setting };
    return setting;
  }

  private lendersIn(place: Area): Map<string, Lending> {
    const key = `${place.areaType}\t${place.area.toLowerCase()}`;
    const area = this.areas.get(key) ?? { ...place, lenders: new Map<string, Lending>() };
    this.areas.set(key, place.area < area.area ? { ...area, ...place } : area);
    return area.lenders;
  }

  finish(): MarketTally {
    const { lender } = this.market;
    const areas = [...this.areas]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([, { lenders, ...place }]) => {
        const own = lenders.get(lender);
        if (own === undefined) return [];
        const size = own.applications.all;
        const peers = [...lenders.values()]
          .filter((other) => other !== own)
          .filter(({ applications: { all } }) => all * PEER_FACTOR >= size && all <= size * PEER_FACTOR)
          .sort((a, b) => (a.lender < b.lender ? -1 : 1));
        return [{ ...place, own, peers, rivals: lenders.size - 1 }];
      });
    return { lender, nowhere: this.nowhere, areas };
  }
}
