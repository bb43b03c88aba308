// The blocks that hold no others, apart from tables.
import type { ReactNode } from 'react';
import type { BlockOf } from '../api/types';
import type { Tone } from '../ui/badge';
import { Bullets, Figures } from '../ui/card';
import { MarkedText } from '../ui/marked-text';
import { Callout } from '../ui/states';
import { Drawing } from './drawing';
import { CellContent } from './table-block';

const VERDICT_TONES: Partial<Record<string, Tone>> = {
  flagged: 'bad',
  failed: 'bad',
  'not-detected': 'info',
};

export function Headline({ verdict, text, aside }: BlockOf<'headline'>): ReactNode {
  return (
    <Callout tone={VERDICT_TONES[verdict] ?? 'warn'}>
      <p className="font-medium">{text}</p>
      {aside && <p className="text-soft text-[13px]">{aside}</p>}
    </Callout>
  );
}

export function FiguresBlock({ items }: BlockOf<'figures'>): ReactNode {
  return (
    <Figures
      of={items.map(({ label, text, status, aside }) => [
        label,
        <CellContent of={{ text, status }} />,
        aside,
      ])}
    />
  );
}

export function FactsBlock({ items }: BlockOf<'facts'>): ReactNode {
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-3 gap-y-1 text-[13px]">
      {items.map(({ label, text }) => (
        <div key={label} className="contents">
          <dt className="eyebrow">{label}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

export function List({ items }: BlockOf<'list'>): ReactNode {
  return (
    <Bullets
      of={items.map((item) => (
        <CellContent of={item} />
      ))}
    />
  );
}

export function Plot({ drawing, description }: BlockOf<'plot'>): ReactNode {
  return <Drawing of={drawing} description={description} className="mx-auto max-w-full" />;
}

export function Text({ text, spans, suggestion }: BlockOf<'text'>): ReactNode {
  return (
    <>
      <div className="verbatim">
        <MarkedText text={text} spans={spans} />
      </div>
      {suggestion && (
        <p>
          <span className="text-soft">Suggested rewrite:</span> {suggestion}
        </p>
      )}
    </>
  );
}

export function Note({ text, tone }: BlockOf<'note'>): ReactNode {
  if (tone === 'warning') return <Callout tone="warn">{text}</Callout>;
  return <p className={tone === 'plain' ? '' : 'text-soft text-xs'}>{text}</p>;
}
