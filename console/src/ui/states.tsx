import type { UseQueryResult } from '@tanstack/react-query';
import { CircleCheck, Inbox, Info, OctagonAlert, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError } from '../api/client';
import { TONES, type Tone } from './badge';
import { Button } from './button';

const ICONS: Record<Tone, LucideIcon> = {
  bad: OctagonAlert,
  warn: TriangleAlert,
  good: CircleCheck,
  info: Info,
  plain: Info,
};

export function Callout({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={`flex gap-2.5 rounded-lg border border-current/15 px-3.5 py-2.5 ${TONES[tone]}`}>
      <Icon aria-hidden size={16} className="mt-0.75 shrink-0" />
      <div className="text-ink min-w-0 flex-1 space-y-1 leading-relaxed">{children}</div>
    </div>
  );
}

export function Problem({ error }: { error: Error | null }): ReactNode {
  return (
    error && (
      <div role="alert">
        <Callout tone="bad">{error.message}</Callout>
      </div>
    )
  );
}

interface EmptyProps {
  readonly title: string;
  readonly icon?: LucideIcon;
  readonly action?: ReactNode;
  readonly children?: ReactNode;
}

export function Empty({ title, icon: Icon = Inbox, action, children }: EmptyProps): ReactNode {
  return (
    <div className="flex flex-col items-center px-6 py-10 text-center">
      <Icon aria-hidden size={40} className="bg-sunken text-soft mb-3 rounded-full p-2.5" />
      <p className="font-medium">{title}</p>
      {children && <p className="text-soft mt-1 max-w-md">{children}</p>}
      {action && <div className="mt-4">{action}</div>}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div role="status" aria-busy className="space-y-3 p-4 motion-safe:animate-pulse">
      <span className="sr-only">Loading</span>
      <div className="bg-line h-3.5 w-2/5 rounded" />
      <div className="bg-line h-3.5 w-4/5 rounded" />
      <div className="bg-line h-3.5 w-3/5 rounded" />
    </div>
  );
}

const REFUSALS: Record<number, string> = {
  403: 'Your role does not allow this',
  404: 'Not found, or not shared with you',
};

/** Shows a reply once it is here. If reading it again fails, the last one stays, marked as stale. */
export function Loaded<Reply>({
  from: query,
  children,
}: {
  from: UseQueryResult<Reply>;
  children: (reply: Reply) => ReactNode;
}): ReactNode {
  const { data, error } = query;
  if (data !== undefined) {
    return (
      <>
        {error && (
          <p role="alert" className="bg-warn-wash text-warn px-4 py-2 text-xs">
            This may be out of date. {error.message}
          </p>
        )}
        {children(data)}
      </>
    );
  }
  if (!error) return <Loading />;
  const refusal = error instanceof ApiError ? REFUSALS[error.status] : undefined;
  const retry = <Button onClick={() => void query.refetch()}>Try again</Button>;
  return (
    <div role="alert">
      <Empty icon={TriangleAlert} title={refusal ?? 'This could not be loaded'} action={!refusal && retry}>
        {error.message}
      </Empty>
    </div>
  );
}

export function Progress({ label, share }: { label: string; share: number }): ReactNode {
  const percent = Math.round(100 * share);
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className="bg-line h-1.5 overflow-hidden rounded-full"
    >
      <div className="bg-accent h-full transition-[width]" style={{ width: `${percent}%` }} />
    </div>
  );
}
