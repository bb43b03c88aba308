import type { UseQueryResult } from '@tanstack/react-query';
import { Activity, Flag, ListTodo, Mail, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePaged } from '../../api/paging';
import { useApi } from '../../api/queries';
import type { List, Monitor, QueueCounts, Task } from '../../api/types';
import { MISSING, whole } from '../../format';
import { TONES, type Tone } from '../../ui/badge';
import { countOf } from '../review/queue-table';

const TASKS_COUNTED = 200;

interface TileProps<Reply> {
  readonly label: string;
  readonly to: string;
  readonly icon: LucideIcon;
  readonly tone: Tone;
  readonly from: UseQueryResult<Reply>;
  readonly read: (reply: Reply) => readonly [count: string, note: string];
}

/** A count that could not be read is never shown as zero. */
function Tile<Reply>({
  label,
  to,
  icon: Icon,
  tone,
  from: { data, error },
  read,
}: TileProps<Reply>): ReactNode {
  const [count, note] =
    data === undefined ? [MISSING, error ? 'Could not be loaded' : 'Loading'] : read(data);
  return (
    <Link
      to={to}
      className="bg-card hover:border-edge flex justify-between gap-2 rounded-lg border p-4 shadow-xs"
    >
      <span className="*:block">
        <span className="eyebrow">{label}</span>
        <span className="my-1 text-3xl font-semibold tracking-tight">{count}</span>
        <span className="text-soft text-xs">{note}</span>
      </span>
      <Icon
        aria-hidden
        size={34}
        className={`shrink-0 rounded-lg p-2 ${TONES[count === '0' || count === MISSING ? 'plain' : tone]}`}
      />
    </Link>
  );
}

const deadlines = ({ overdue, dueSoon }: QueueCounts['ready']): string =>
  `${whole(overdue)} overdue, ${whole(dueSoon)} due within a week`;

export function Tiles(): ReactNode {
  const counts = useApi<QueueCounts>('/v1/reviews/counts');
  const monitors = useApi<List<Monitor>>('/v1/monitors');
  const tasks = usePaged<Task>('/v1/tasks', { query: { status: 'unfinished' }, size: TASKS_COUNTED }).page;
  return (
    <div className="grid grid-cols-2 gap-3 xl:grid-cols-4">
      <Tile
        label="Escalations"
        to="/review"
        icon={Flag}
        tone="bad"
        from={counts}
        read={({ escalated }) => [countOf(escalated), deadlines(escalated)]}
      />
      <Tile
        label="Notices due"
        to="/review?stage=notice-due"
        icon={Mail}
        tone="warn"
        from={counts}
        read={({ 'notice-due': due }) => [countOf(due), deadlines(due)]}
      />
      <Tile
        label="Drifting monitors"
        to="/monitors"
        icon={Activity}
        tone="bad"
        from={monitors}
        read={({ items }) => [
          whole(items.filter(({ alert }) => alert).length),
          `of ${whole(items.length)}; ${whole(items.filter(({ overdue }) => overdue).length)} overdue`,
        ]}
      />
      <Tile
        label="Open tasks"
        to="/tasks"
        icon={ListTodo}
        tone="info"
        from={tasks}
        read={({ items, nextCursor }) => [
          whole(items.length) + (nextCursor === null ? '' : '+'),
          `${whole(items.filter(({ owner }) => owner === null).length)} with no owner`,
        ]}
      />
    </div>
  );
}
