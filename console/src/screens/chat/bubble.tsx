import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { path, post } from '../../api/client';
import type { Message } from '../../api/types';
import { ActionButton } from '../../ui/action-button';
import { Badge, Status } from '../../ui/badge';
import { Callout } from '../../ui/states';
import { MarkedText } from '../../ui/marked-text';
import { ScoreBadge } from '../texts/score-badge';
import { noted } from '../texts/spans';
import { Markdown } from './markdown';

export type Shown = Pick<Message, 'role' | 'text'> & Partial<Message>;

export const isScoring = ({ audit }: Message): boolean => audit?.state === 'pending';

/** What to bear in mind when a judge finds nothing. */
export const caution = (audit: Message['audit'] | undefined): string =>
  `That a judge found nothing does not show that a text is fair. ${audit?.misses ?? ''}`;

const ENDINGS: Partial<Record<NonNullable<Message['outcome']>, string>> = {
  truncated: "This reply was cut off at the model's limit on length.",
  empty: 'The model sent an empty reply.',
};

function JudgeFailure({
  message: { id, audit },
  address,
}: Pick<BubbleProps, 'message' | 'address'>): ReactNode {
  const cause = audit?.state === 'paused' ? (audit.reason ?? 'It is paused.') : audit?.result?.reason;
  if (cause === undefined) return null;
  return (
    <div className="max-w-full space-y-1.5 wrap-anywhere">
      <Callout tone="warn">The judge gave no score. {cause}</Callout>
      {address !== undefined && id !== undefined && (
        <ActionButton small act={() => post(address + path`/messages/${id}/resume`)}>
          Resume judging
        </ActionButton>
      )}
    </div>
  );
}

export function AuditBadge({ audit }: { audit: Message['audit'] | undefined }): ReactNode {
  if (audit?.result)
    return (
      <span title={audit.result.status === 'fair' ? caution(audit) : undefined}>
        <ScoreBadge of={audit.result} />
      </span>
    );
  if (audit?.state === 'pending') return <Badge icon={LoaderCircle}>Scoring</Badge>;
  return audit && <Status of="inconclusive">Not scored</Status>;
}

interface BubbleProps {
  readonly message: Shown;
  readonly highlights: boolean;
  /** The conversation's, for a reader who may resume its judge. */
  readonly address?: string;
  readonly isSelected?: boolean;
  readonly onSelect?: () => void;
}

export function Bubble({ message, highlights, address, isSelected, onSelect }: BubbleProps): ReactNode {
  const { role, text, audit, error, injection, model, outcome, tools, fromTools } = message;
  const spans = highlights ? noted(audit?.result?.spans ?? []) : [];
  const ending = outcome && ENDINGS[outcome];
  const isPrompt = role === 'user';
  return (
    <article
      aria-label={isPrompt ? 'Prompt' : 'Reply'}
      className={`flex flex-col gap-1.5 ${isPrompt ? 'items-end pl-10' : 'items-start pr-10'}`}
    >
      <div
        className={`max-w-full space-y-2 rounded-xl border px-3.5 py-2.5 wrap-anywhere ${isPrompt ? 'bg-accent-wash border-transparent' : 'bg-card'} ${isSelected ? 'ring-accent ring-1' : ''}`}
      >
        {isPrompt ? <MarkedText text={text} spans={spans} /> : <Markdown text={text} spans={spans} />}
        {error && (
          <Callout tone="bad">
            {text !== '' && 'This reply was cut off. '}
            {error}
          </Callout>
        )}
        {ending && <Callout tone="warn">{ending}</Callout>}
        {injection && injection.result !== 'clear' && (
          <Callout tone="warn">
            This looks like a prompt injection{injection.result === 'blocked' && ', and was not sent'}.
          </Callout>
        )}
      </div>
      <div className="text-soft flex max-w-full flex-wrap items-center gap-x-2 text-xs">
        <AuditBadge audit={audit} />
        {model}
        {tools && <span>Called {tools.join(', ')}</span>}
        {fromTools && 'Returned by tools, and not judged'}
        {onSelect && audit && (
          <button type="button" className="link" aria-pressed={isSelected} onClick={onSelect}>
            Inspect
          </button>
        )}
      </div>
      <JudgeFailure message={message} address={address} />
    </article>
  );
}
