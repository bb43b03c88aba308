import { plainCode } from '../../../tables/numbers.js';
import type { Cells } from '../../../tables/table.js';
import { listOf, type OutcomesOptions } from '../options.js';
import { numberAsWritten, textAsWritten } from './as-written.js';
import { bandNamer } from './bands.js';
import { remembering, valueKey, type Source } from './source.js';
import { BLANK } from './unknown-groups.js';

/** A column within each of whose values the groups are compared again. */
export interface Segmentation {
  readonly name: string;
  readonly sources: readonly number[];
  segmentOf(cells: Cells): { readonly key: string; readonly spelling: string };
}

export function segmentationsOf(source: Source, { by, bands }: OutcomesOptions): Segmentation[] {
  const variables = new Map(listOf(by).map((name) => [source.variable(name).name, source.variable(name)]));
  return [...variables].map(([name, variable]) => {
    const cuts = source.settingFor(name, bands);
    const [bandOf, numberOf] = cuts
      ? [bandNamer(name, cuts, false), numberAsWritten(source, variable, cuts)]
      : [];
    const textOf = textAsWritten(source, variable);
    const named = remembering((text) => ({ key: valueKey(text), spelling: plainCode(text) || BLANK }));
    return {
      ...{ name, sources: variable.sources },
      segmentOf(cells) {
        const number = numberOf?.(cells) ?? NaN;
        return named(bandOf && !Number.isNaN(number) ? bandOf(number) : textOf(cells));
      },
    };
  });
}
