import { Activity, CirclePause, Flag, ListTodo, Mail, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { SOURCE_NAMES, useInboxCounts, type InboxCounts, type InboxSource } from '../../api/inbox';
import { MISSING, whole } from '../../format';
import { TONES, type Tone } from '../../ui/badge';

type Count = InboxCounts['items'][number];

/** Between them they count the whole inbox. */
const TILES: readonly (readonly [label: string, LucideIcon, Tone, ...InboxSource[]])[] = [
  ['Escalations', Flag, 'bad', 'case', 'second-review', 'image'],
  ['Notices due', Mail, 'warn', 'notice'],
  ['Findings', ListTodo, 'bad', 'audit', 'exchange'],
  ['Monitors', Activity, 'bad', 'monitor', 'fix', 'stalled'],
  ['Stopped', CirclePause, 'warn', 'paused', 'unaudited'],
];

const total = (counts: readonly Count[], of: 'count' | 'overdue'): string =>
  whole(counts.reduce((sum, each) => sum + each[of], 0)) +
  (counts.some((each) => each.atLeast && each[of] === each.count) ? '+' : '');

function noteOn(open: readonly Count[]): string {
  if (open.length === 0) return 'None';
  if (open.some(({ overdue }) => overdue > 0)) return `${total(open, 'overdue')} overdue`;
  return open.map(({ source }) => SOURCE_NAMES[source]).join(', ');
}

/** A count that could not be read is never shown as zero. */
export function Tiles(): ReactNode {
  const { data, error } = useInboxCounts();
  return (
    <div className="grid grid-cols-2 gap-3 md:grid-cols-3 xl:grid-cols-5">
      {TILES.map(([label, Icon, tone, ...sources]) => {
        const open = data?.items.filter(({ source, count }) => sources.includes(source) && count > 0);
        const only = open?.length === 1 ? open[0] : undefined;
        return (
          <Link
            key={label}
            to={only ? `/inbox?source=${only.source}` : '/inbox'}
            className="bg-card hover:border-edge flex justify-between gap-2 rounded-lg border p-4 shadow-xs"
          >
            <span className="min-w-0 *:block">
              <span className="eyebrow">{label}</span>
              <span className="my-1 text-3xl font-semibold tracking-tight">
                {open ? total(open, 'count') : MISSING}
              </span>
              <span className="text-soft text-xs">
                {open ? noteOn(open) : error ? 'Could not be loaded' : 'Loading'}
              </span>
            </span>
            <Icon
              aria-hidden
              size={34}
              className={`shrink-0 rounded-lg p-2 max-sm:hidden ${TONES[open?.length ? tone : 'plain']}`}
            />
          </Link>
        );
      })}
    </div>
  );
}
