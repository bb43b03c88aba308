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

/** Every lender's applications and loans, by area. Peers can be chosen only once all rows are in. */
export class MarketCounter {
  private readonly areas = new Map<string, Area & { lenders: Map<string, Lending> }>();
  private nowhere = 0;

  constructor(private readonly market: Market) {}

  add(cells: Cells, count: number): void {
    const { market } = this;
    const [lender, stage, place] = [market.lenderOf(cells), market.stageOf(cells), market.areaOf(cells)];
    if (stage === undefined || lender === '' || count === 0) return;
    if (place === undefined) {
      if (lender === market.lender) this.nowhere += count;
      return;
    }
    const key = `${place.areaType}\t${place.area.toLowerCase()}`;
    const area = this.areas.get(key) ?? { ...place, lenders: new Map<string, Lending>() };
    this.areas.set(key, place.area < area.area ? { ...area, ...place } : area);
    const lending = area.lenders.get(lender) ?? noLending(lender);
    area.lenders.set(lender, lending);
    const isMinority = market.isInMinorityTract(cells);
    for (const reach of stage === 'origination'
      ? [lending.applications, lending.originations]
      : [lending.applications]) {
      reach.all += count;
      if (isMinority !== undefined) reach.located += count;
      if (isMinority === true) reach.minority += count;
    }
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
