import type { ReactNode } from 'react';
import { Input } from '../../ui/fields';

const FIELDS = [
  ['impactRatio', 'Impact ratio', '0.8', 'Flag below this. Set alone, it is the only rule for rates.'],
  ['denialRatio', 'Denial ratio', '1.25', 'Flag above this.'],
  ['oddsRatio', 'Odds ratio', '0.8', 'With controls, flag below this.'],
  ['priceGap', 'Price gap', '0.1', 'For a rate, 0.1 is 10 basis points.'],
  ['maxGap', 'Gap to rule out', '', 'With 0.05, a pass must rule out a gap of 5 points.'],
] as const;

export type Limits = Partial<Record<(typeof FIELDS)[number][0], number>>;

export const limitsRequest = ({ maxGap, ...thresholds }: Limits): object => ({ maxGap, thresholds });

export function OutcomeThresholds({
  limits,
  onChange,
}: {
  limits: Limits;
  onChange: (limits: Limits) => void;
}): ReactNode {
  return (
    <details>
      <summary className="text-[13px] font-medium">Thresholds</summary>
      <div className="mt-3 grid gap-4 sm:grid-cols-2">
        {FIELDS.map(([name, label, placeholder, hint]) => (
          <Input
            key={name}
            {...{ label, placeholder, hint }}
            type="number"
            step="any"
            min={0}
            onChange={({ target }) =>
              onChange({ ...limits, [name]: target.value === '' ? undefined : target.valueAsNumber })
            }
          />
        ))}
      </div>
    </details>
  );
}
