import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Paged } from '../api/paging';
import { Button } from './button';
import { Empty, Loaded } from './states';

export interface Column<Row> {
  readonly title: ReactNode;
  readonly cell: (row: Row) => ReactNode;
  readonly numeric?: boolean;
  readonly className?: string;
}

interface TableProps<Row> {
  readonly label: string;
  /** `false` leaves a column out. */
  readonly columns: readonly (Column<Row> | false)[];
  readonly rows: readonly Row[];
  readonly empty?: ReactNode;
  readonly keyOf?: (row: Row) => string;
}

const cellClass = ({ numeric, className = '' }: Pick<Column<never>, 'numeric' | 'className'>): string =>
  `px-2 py-2 xl:px-3 first:pl-4 last:pr-4 ${numeric ? 'text-right whitespace-nowrap tabular-nums' : 'text-left'} ${className}`;

export function Table<Row>({ label, columns, rows, empty, keyOf }: TableProps<Row>): ReactNode {
  if (rows.length === 0 && empty) return empty;
  const shown = columns.filter((column) => column !== false);
  return (
    <div role="group" aria-label={label} tabIndex={0} className="relative overflow-x-auto -outline-offset-2">
      <table className="w-full text-[13px]">
        <thead className="bg-sunken">
          <tr>
            {shown.map((column, position) => (
              <th key={position} scope="col" className={`eyebrow ${cellClass(column)}`}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, line) => (
            <tr
              key={keyOf?.(row) ?? line}
              className="has-[a:focus]:bg-accent-wash hover:bg-sunken/50 border-t"
            >
              {shown.map((column, position) => (
                <td key={position} className={cellClass(column)}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Pager({ of: { number, next, previous } }: { of: Omit<Paged<unknown>, 'page'> }): ReactNode {
  if (!next && !previous) return null;
  return (
    <div className="flex flex-wrap items-center justify-end gap-2 border-t px-4 py-2">
      <span className="text-soft mr-auto text-xs">Page {number}</span>
      <Button small icon={ChevronLeft} disabled={!previous} onClick={previous}>
        Previous
      </Button>
      <Button small icon={ChevronRight} disabled={!next} onClick={next}>
        Next
      </Button>
    </div>
  );
}

export function PagedTable<Row>({
  from: paged,
  ...table
}: Omit<TableProps<Row>, 'rows'> & { from: Paged<Row> }): ReactNode {
  return (
    <>
      <Loaded from={paged.page}>
        {({ items }) => (
          <Table
            {...table}
            rows={items}
            {...(paged.previous && { empty: <Empty title="There are no more" /> })}
          />
        )}
      </Loaded>
      <Pager of={paged} />
    </>
  );
}
