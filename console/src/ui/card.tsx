import type { ReactNode } from 'react';

interface CardProps {
  readonly title?: ReactNode;
  readonly note?: ReactNode;
  readonly actions?: ReactNode;
  /** For a table or list that runs to the card's edges. */
  readonly flush?: boolean;
  readonly children: ReactNode;
}

export function Card({ title, note, actions, flush, children }: CardProps): ReactNode {
  return (
    <section className="bg-card min-w-0 overflow-hidden rounded-lg border shadow-xs">
      {title !== undefined && (
        <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b px-4 py-3">
          <div className="min-w-0 flex-1 basis-32">
            <h2 className="font-semibold">{title}</h2>
            {note && <p className="text-soft mt-0.5 text-xs">{note}</p>}
          </div>
          {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      <div className={flush ? '' : 'card-body space-y-4 p-4'}>{children}</div>
    </section>
  );
}

export type Fact = readonly [label: string, value: ReactNode, note?: ReactNode];

/** A row of headline figures. */
export function Figures({ of: figures }: { of: readonly Fact[] }): ReactNode {
  return (
    <dl className="grid grid-cols-2 gap-3 md:auto-cols-fr md:grid-flow-col md:grid-cols-none">
      {figures.map(([label, value, note]) => (
        <div key={label} className="bg-card rounded-lg border px-4 py-3 shadow-xs">
          <dt className="eyebrow">{label}</dt>
          <dd className="mt-1 text-2xl font-semibold tracking-tight">{value}</dd>
          {note && <dd className="text-soft mt-0.5 text-xs">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

export function Facts({ of: facts }: { of: readonly Fact[] }): ReactNode {
  return (
    <dl className="grid grid-cols-[repeat(auto-fill,minmax(8rem,1fr))] gap-x-4 gap-y-3">
      {facts.map(([label, value]) => (
        <div key={label} className="min-w-0">
          <dt className="eyebrow">{label}</dt>
          <dd className="mt-0.5 font-medium">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Bullets({ of: lines }: { of: readonly ReactNode[] }): ReactNode {
  return (
    <ul className="list-disc space-y-1.5 pl-4 leading-relaxed">
      {lines.map((line, position) => (
        <li key={position}>{line}</li>
      ))}
    </ul>
  );
}

export function Limits({ of: limits }: { of: readonly string[] }): ReactNode {
  return (
    <Card title="What this audit cannot tell">
      <div className="text-soft">
        <Bullets of={limits} />
      </div>
    </Card>
  );
}
