import type { ReactNode } from 'react';
import type { Monitor } from '../../api/types';
import { Bullets } from '../../ui/card';
import { Callout } from '../../ui/states';

type BlindSpot = NonNullable<Monitor['lastRun']>['blindSpots'][number];

export function BlindSpots({ title, of: spots }: { title: string; of: readonly BlindSpot[] }): ReactNode {
  if (spots.length === 0) return null;
  return (
    <Callout tone={spots.some(({ blocking }) => blocking) ? 'warn' : undefined}>
      <p className="font-medium">{title}</p>
      <Bullets of={spots.map(({ text, blocking }) => (blocking ? `Blocks a pass: ${text}` : text))} />
    </Callout>
  );
}
