import type { ReactNode } from 'react';
import type { Attempt } from '../../api/types';
import { counted } from '../../format';
import { Callout, Loading } from '../../ui/states';
import { SideBySide } from './side-by-side';

const SOURCES: Record<Attempt['source'], string> = {
  restored: 'The removed text, put back',
  reverted: 'The last healthy prompt',
  written: 'A constraint written by a model',
};

const LINES = {
  same: { Tag: 'span', sign: '', className: 'text-soft' },
  added: { Tag: 'ins', sign: '+', className: 'bg-good-wash' },
  removed: { Tag: 'del', sign: '−', className: 'bg-bad-wash' },
} as const;

export function TriedPrompt({ attempt: { source, diff, trial, error } }: { attempt: Attempt }): ReactNode {
  return (
    <div className="grid items-start gap-4 xl:grid-cols-2">
      <div className="overflow-hidden rounded-lg border">
        <h3 className="bg-sunken border-b px-4 py-2 text-[13px] font-medium">{SOURCES[source]}</h3>
        {diff.map(({ change, text }, position) => {
          const { Tag, sign, className } = LINES[change];
          return (
            <p
              key={position}
              className={`grid grid-cols-[1.75rem_1fr] py-2 pr-3 font-mono text-xs leading-relaxed ${className}`}
            >
              <span className="text-center font-bold">{sign}</span>
              <Tag className="min-w-0 whitespace-pre-wrap no-underline">{text.trim()}</Tag>
            </p>
          );
        })}
      </div>
      {error && <Callout tone="warn">{error}</Callout>}
      {trial ? (
        <SideBySide
          title={`Trial on ${counted(trial.pairs, 'held-out case')}`}
          candidateName="With the fix"
          result={trial}
        />
      ) : (
        !error && <Loading />
      )}
    </div>
  );
}
