import { against, badge, count, figure } from '../../../reports/cells.js';
import { firstOf, type Blocks } from '../../../reports/compose.js';
import { DETAIL, table, type Column } from '../../../reports/table.js';
import { listed } from '../../../support/wording.js';
import type { Matched, MatchedFile } from '../rows/schema.js';
import { groupName, writtenCell } from './format.js';

const FILES_IN_TERMINAL = 3;

interface Row {
  readonly rank: number;
  readonly file: MatchedFile;
  readonly group: string;
  /** Absent for an approved file. */
  readonly denial?: Matched['files'][number];
}

function roleOf({ denial }: Row): string {
  if (denial === undefined) return 'overlap';
  return denial.isBenchmark ? 'benchmark' : 'denied';
}

export function matchedTables({ qualifications, same, groups, files }: Matched, isTerminal: boolean): Blocks {
  const names = listed(qualifications.map(({ column }) => column));
  const alike = same.length > 0 ? `, with the same ${listed(same)}` : '';
  const shown = isTerminal ? files.slice(0, FILES_IN_TERMINAL) : files;
  const rows = shown.flatMap((denial, index): Row[] => [
    { rank: index + 1, file: denial, group: groupName(denial), denial },
    ...denial.closest.map((file) => ({
      rank: index + 1,
      file,
      group: groupName({ ...denial, value: denial.reference }),
    })),
  ]);
  const meaning = `An overlap is an approved file of the reference group that was no better on ${names}${alike}.`;
  const explanation =
    "The denied files with the most overlaps, each followed by its closest ones. A benchmark is its group's " +
    'best-qualified denied file. Values are as the file writes them.';
  return [
    table({ label: 'Denials with a matched file', notes: [meaning] }, groups, [
      ['Group', against],
      ['Denied', ({ denied }) => count(denied)],
      ['With every figure', ({ comparable }) => count(comparable)],
      ['With an overlap', ({ matched }) => count(matched)],
    ]),
    table({ label: firstOf('Files to read', shown.length, files.length), explanation }, rows, [
      ['Rank', ({ rank }) => count(rank)],
      ['File', ({ file }) => file.id],
      ['Group', ({ group }) => group],
      ['Decision', ({ denial }) => badge(denial ? 'deny' : 'approve'), DETAIL],
      ['Role', roleOf],
      ['Overlaps', ({ denial }) => (denial ? count(denial.matches) : '')],
      ...qualifications.map(({ column, better }, index): Column<Row> => [
        isTerminal ? column : `${column} (${better} is better)`,
        ({ file }) =>
          file.values
            ? writtenCell(file.values[index])
            : figure(file.qualifications[index], (value) => value.toLocaleString('en-US')),
      ]),
      files.some(({ denialReasons = [] }) => denialReasons.length > 0) && [
        'Denial reasons',
        ({ denial }) => denial?.denialReasons?.join('; ') ?? '',
      ],
    ]),
  ];
}
