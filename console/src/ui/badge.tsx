import {
  Ban,
  Check,
  CircleDashed,
  CircleHelp,
  CircleMinus,
  CirclePause,
  CircleX,
  Clock,
  Flag,
  FlaskConical,
  Mail,
  Star,
  TriangleAlert,
  Users,
  X,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { MISSING, words } from '../format';

export const TONES = {
  bad: 'bg-bad-wash text-bad',
  warn: 'bg-warn-wash text-warn',
  good: 'bg-good-wash text-good',
  info: 'bg-accent-wash text-accent',
  plain: 'bg-sunken text-soft',
};
export type Tone = keyof typeof TONES;

export function Badge({
  tone = 'plain',
  icon: Icon,
  children,
}: {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}): ReactNode {
  return (
    <span
      className={`inline-flex h-5.5 shrink-0 items-center gap-1 rounded-full px-2 align-middle ring-1 ring-current/15 ring-inset text-xs font-medium whitespace-nowrap ${TONES[tone]}`}
    >
      {Icon && <Icon aria-hidden size={12} strokeWidth={2.5} />}
      {children}
    </span>
  );
}

/** "Not detected" is not a pass, so it is neither green nor ticked. */
const LOOKS: readonly (readonly [Tone, LucideIcon, ...statuses: string[]])[] = [
  ['bad', Flag, 'flagged', 'escalated', 'biased', 'worse', 'drifting'],
  ['bad', CircleX, 'failed', 'overdue'],
  ['warn', CircleHelp, 'inconclusive', 'unconfirmed', 'not-shown', 'refer', 'no-fix', 'not-useful'],
  ['warn', TriangleAlert, 'neutral', 'counteroffer'],
  ['warn', CirclePause, 'paused'],
  ['warn', Mail, 'notice-due', 'invited'],
  ['warn', Users, 'second-review'],
  ['info', Star, 'recommended'],
  ['info', Clock, 'queued', 'running', 'ready', 'open', 'in-progress', 'trying', 'learning', 'watching'],
  ['good', Check, 'approve', 'fair', 'reduced', 'active', 'closed', 'done', 'approved', 'better'],
  ['plain', X, 'deny', 'rejected'],
  ['plain', CircleMinus, 'not-detected'],
  [
    'plain',
    Ban,
    'cancelled',
    'disabled',
    'revoked',
    'expired',
    'ended',
    'dismissed',
    'withdrawn',
    'rolled-back',
  ],
];

/** Any verdict, decision or state, as a word and a shape as well as a color. */
export function Status({
  of: status,
  children,
}: {
  of: string | null | undefined;
  children?: ReactNode;
}): ReactNode {
  if (!status) return <span className="text-soft">{MISSING}</span>;
  const [tone, icon] = LOOKS.find((look) => look.includes(status, 2)) ?? ['plain', CircleDashed];
  return (
    <Badge tone={tone} icon={icon}>
      {children ?? words(status)}
    </Badge>
  );
}

export const ExampleBadge = (): ReactNode => <Badge icon={FlaskConical}>Example</Badge>;
