import { useState, type ReactNode } from 'react';
import type { BlockOf, Cell } from '../api/types';
import { Status } from '../ui/badge';
import { Pager, Table } from '../ui/table';
import { Drawing } from './drawing';

const ROWS_A_PAGE = 60;
const STRONGEST_PERCENT = 75;

export function CellContent({ of: cell }: { of: Cell }): ReactNode {
  if (typeof cell === 'string') return cell;
  const { status, text, aside, interval, shade, drawing } = cell;
  if (drawing) return <Drawing of={drawing} className="-my-2" />;
  const content = (
    <>
      {status && <Status of={status} />}{' '}
      <span className={interval || shade !== undefined ? 'font-semibold' : ''}>{text}</span>{' '}
      {aside && (
        <span className={`block text-xs ${shade === undefined ? 'text-soft' : 'whitespace-pre'}`}>
          {aside}
        </span>
      )}
    </>
  );
  if (shade === undefined) return content;
  const background = `color-mix(in oklab, var(--color-${shade < 0 ? 'low' : 'high'}) ${STRONGEST_PERCENT * Math.abs(shade)}%, var(--color-sunken))`;
  return (
    <div className="-mx-1.5 -my-1.5 rounded px-1.5 py-1.5 text-center xl:-mx-2.5" style={{ background }}>
      {content}
    </div>
  );
}

export function TableBlock({ label = 'Table', columns, rows, notes }: BlockOf<'table'>): ReactNode {
  const [page, setPage] = useState(1);
  return (
    <div data-flush>
      <Table
        label={label}
        rows={rows.slice((page - 1) * ROWS_A_PAGE, page * ROWS_A_PAGE)}
        columns={columns.map(({ label: title, numeric, axis }, position) => ({
          title: axis ? (
            <Drawing of={axis} description={title} />
          ) : (
            <span className="whitespace-normal">{title}</span>
          ),
          numeric,
          className: axis && 'w-px',
          cell: (row: Cell[]) => <CellContent of={row[position] ?? ''} />,
        }))}
      />
      <Pager
        of={{
          number: page,
          previous: page > 1 ? () => setPage(page - 1) : undefined,
          next: page * ROWS_A_PAGE < rows.length ? () => setPage(page + 1) : undefined,
        }}
      />
      {notes.length > 0 && (
        <div className="text-soft space-y-1 border-t px-4 py-2.5 text-xs">
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </div>
      )}
    </div>
  );
}
