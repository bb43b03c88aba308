import { MessagesSquare } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { Empty } from '../../ui/states';
import { Bubble, type Shown } from './bubble';

interface ThreadProps {
  readonly messages: readonly Shown[];
  readonly highlights: boolean;
  readonly address?: string;
  readonly selected?: string;
  readonly onSelect?: (id: string) => void;
}

export function Thread({ messages, highlights, address, selected, onSelect }: ThreadProps): ReactNode {
  const log = useRef<HTMLDivElement>(null);
  const lastText = messages.at(-1)?.text;
  useEffect(() => {
    log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [messages.length, lastText]);
  return (
    <div
      ref={log}
      role="log"
      aria-label="Messages"
      tabIndex={0}
      className="relative min-h-0 flex-1 space-y-4 overflow-y-auto p-4 -outline-offset-2"
    >
      {messages.length === 0 && (
        <Empty icon={MessagesSquare} title="Every prompt and reply is audited">
          Write a message, or try an audit prompt. A score arrives on each side of the exchange.
        </Empty>
      )}
      {messages.map(({ id, ...message }, position) => (
        <Bubble
          key={position}
          message={{ id, ...message }}
          address={address}
          highlights={highlights}
          isSelected={id !== undefined && id === selected}
          onSelect={id && onSelect ? () => onSelect(id) : undefined}
        />
      ))}
    </div>
  );
}
