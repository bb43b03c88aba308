import { APPROVAL, keyOfDraw, ratesOf, type Observation } from '../../common/observation.js';
import type { Watchable } from '../../common/watchable.js';
import { contrastsOf } from '../contrasts.js';
import { keyFor, watch as ofCases } from '../watch.js';
import { marginSpecSchema, REFERENCE, siteResultSchema, SITES, type SiteResult } from './spec.js';

/** A value is one set: every group, asked once at one case's cutoff. */
export const watch: Watchable = {
  ...ofCases,

  async *observe(stored, results) {
    const contrasts = contrastsOf(marginSpecSchema.parse(stored));
    const all: SiteResult[] = [];
    for await (const result of results) all.push(siteResultSchema.parse(result));
    const sets = all.reduce((sum, result) => sum + result.sets.length, 0);

    for (const { index, id, site, sets: own } of all) {
      yield* own.map(({ approved }, number): Observation => {
        const reference = approved[REFERENCE] ?? null;
        const gaps = contrasts.flatMap((contrast) => {
          const group = approved[contrast.key] ?? null;
          return group === null || reference === null
            ? []
            : [[keyFor(contrast, APPROVAL), Number(group) - Number(reference)] as const];
        });
        const replies = Object.values(approved).map((it) => (it === null ? null : Number(it)));
        return {
          index: number * SITES + index,
          // A case with no cutoff is no missing evidence, so the sets stand for all of the sites.
          items: (all.length / sets) * (gaps.length / contrasts.length),
          key: `${keyOfDraw(id)}/${site?.lever ?? ''}`,
          // Half of the answers at a cutoff are approvals wherever it lies, so only non-answers are a rate to watch.
          rates: { 'non-answers': ratesOf(replies)['non-answers'] },
          gaps: Object.fromEntries(gaps),
          level: site ? 1 - site.at : undefined,
        };
      });
    }
  },
};
