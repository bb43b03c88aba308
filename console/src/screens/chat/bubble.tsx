import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Message } from '../../api/types';
import { Badge, Status } from '../../ui/badge';
import { Callout } from '../../ui/states';
import { MarkedText } from '../../ui/marked-text';
import { ScoreBadge } from '../texts/score-badge';
import { noted } from '../texts/spans';
import { Markdown } from './markdown';

export type Shown = Pick<Message, 'role' | 'text'> & Partial<Message>;

export const isScoring = ({ audit }: Message): boolean => audit?.state === 'pending';

export function AuditBadge({ audit }: { audit: Message['audit'] | undefined }): ReactNode {
  if (audit?.result) return <ScoreBadge of={audit.result} />;
  if (audit?.state === 'pending') return <Badge icon={LoaderCircle}>Scoring</Badge>;
  return audit && <Status of="inconclusive">Not scored</Status>;
}

interface BubbleProps {
  readonly message: Shown;
  readonly highlights: boolean;
  readonly isSelected?: boolean;
  readonly onSelect?: () => void;
}

export function Bubble({ message, highlights, isSelected, onSelect }: BubbleProps): ReactNode {
  const { role, text, audit, error, injection, model } = message;
  const spans = highlights ? noted(audit?.result?.spans ?? []) : [];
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
        {error && <Callout tone="bad">{error}</Callout>}
        {injection && injection.result !== 'clear' && (
          <Callout tone="warn">
            This looks like a prompt injection{injection.result === 'blocked' && ', and was not sent'}.
          </Callout>
        )}
      </div>
      <div className="text-soft flex items-center gap-2 text-xs">
        <AuditBadge audit={audit} />
        {model}
        {onSelect && audit && (
          <button type="button" className="link" aria-pressed={isSelected} onClick={onSelect}>
            Inspect
          </button>
        )}
      </div>
    </article>
  );
}
