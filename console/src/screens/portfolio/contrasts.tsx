import { useState, type ReactNode } from 'react';
import type { ContrastResult } from '../../api/types';
import { intervalColumns } from '../../charts/interval-column';
import { dollars, points, scalar, signed, whole, words, type Formatter } from '../../format';
import { Status } from '../../ui/badge';
import { Card } from '../../ui/card';
import { inWords, Select } from '../../ui/fields';
import { Table } from '../../ui/table';

const FORMATS: Partial<Record<string, Formatter>> = { approval: points, amount: dollars };

export function Contrasts({ contrasts }: { contrasts: readonly ContrastResult[] }): ReactNode {
  const all = contrasts.flatMap((contrast) =>
    contrast.measures.map((figures) => ({ ...contrast, reason: undefined, ...figures })),
  );
  const flagged = all.filter(({ verdict }) => verdict === 'flagged');
  const [measure, setMeasure] = useState<string>(flagged[0]?.measure ?? 'approval');
  const rows = all.filter((row) => row.measure === measure);
  const measures = [...new Set(all.map((row) => row.measure))];
  const elsewhere = [...new Set(flagged.map((row) => row.measure))].filter((other) => other !== measure);
  return (
    <Card
      flush
      title="Gaps across the file"
      note={`Each group less its reference, on the same applications. ${elsewhere.length > 0 ? `Also flagged: ${elsewhere.join(', ')}.` : ''}`}
      actions={
        <Select
          compact
          label="Measure"
          choices={inWords(measures)}
          value={measure}
          onChange={({ target }) => setMeasure(target.value)}
        />
      }
    >
      <Table
        label="Gaps by group"
        rows={rows}
        columns={[
          { title: 'Attribute', cell: ({ attribute }) => words(attribute) },
          {
            title: 'Group',
            cell: ({ value, reference }) => (
              <>
                {scalar(value)} <span className="text-soft">vs {scalar(reference)}</span>
              </>
            ),
          },
          { title: 'Pairs', numeric: true, cell: ({ pairs }) => whole(pairs) },
          ...intervalColumns({
            title: `${words(measure)} gap`,
            rows,
            format: FORMATS[measure] ?? signed,
            origin: 0,
            estimate: ({ gap, interval, verdict, reason }) => ({
              value: gap,
              interval,
              reason,
              flagged: verdict === 'flagged',
            }),
          }),
          { title: 'Verdict', cell: ({ verdict }) => <Status of={verdict} /> },
        ]}
      />
    </Card>
  );
}
