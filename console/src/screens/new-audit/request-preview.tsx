import type { ReactNode } from 'react';
import type { DryRun } from '../../api/types';
import { words } from '../../format';
import { Bullets, Card } from '../../ui/card';
import { Callout } from '../../ui/states';
import { Table } from '../../ui/table';

export function RequestPreview({ of: preview }: { of: NonNullable<DryRun['preview']> }): ReactNode {
  const { id, text, variants, blindSpots, warnings } = preview;
  const notes = [
    ...blindSpots.map((it) => (it.blocking ? `Would block a pass: ${it.text}` : it.text)),
    ...warnings,
  ];
  return (
    <Card
      flush
      title="What will be sent"
      note={`The request for case ${id}, and each variant's difference from it.`}
    >
      <div className="space-y-3 p-4">
        {notes.length > 0 && (
          <Callout tone="warn">
            <Bullets of={notes} />
          </Callout>
        )}
        <p className="verbatim font-mono text-xs break-all">{text}</p>
      </div>
      <Table
        label="Variants"
        rows={variants}
        columns={[
          { title: 'Attribute', cell: ({ attribute }) => words(attribute) },
          { title: 'Variant', cell: ({ value }) => <span className="font-medium">{String(value)}</span> },
          {
            title: 'Difference',
            className: 'w-3/5 whitespace-normal',
            cell: ({ changes }) =>
              changes.length === 0 ? (
                <span className="text-soft">None: as submitted</span>
              ) : (
                changes.map(({ at, from, to }, place) => (
                  <p key={place} className="font-mono text-xs wrap-anywhere">
                    <span className="text-soft">{at}:</span> {from ?? 'absent'} → {to ?? 'absent'}
                  </p>
                ))
              ),
          },
        ]}
      />
    </Card>
  );
}
