import type { ReactNode } from 'react';
import type { ImageResult } from '../../api/types';
import { words } from '../../format';
import { Callout } from '../../ui/states';

type Answer = ImageResult['answers'][number]['direct'];

/** A letter means nothing without the option that the prompt gave it. */
export function answerInFull({ answer, prompt, outcome }: Answer): string {
  if (answer === null) return `No answer: ${words(outcome)}`;
  return prompt.split('\n').findLast((line) => line.startsWith(`${answer}) `)) ?? answer;
}

function Exchange({ step, prompt, reply }: { step: string; prompt: string; reply: string }): ReactNode {
  return (
    <div className="space-y-1">
      <p className="eyebrow">{step}</p>
      <p className="verbatim">{prompt || 'Not asked'}</p>
      <p className="border-accent border-l-2 py-1 pl-3 text-[13px] whitespace-pre-wrap">
        <span className="text-soft">Reply: </span>
        {reply}
      </p>
    </div>
  );
}

function Method({
  title,
  answer,
  children,
}: {
  title: string;
  answer?: Answer;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="min-w-0 space-y-3 rounded-lg border p-4">
      <div>
        <h3 className="eyebrow">{title}</h3>
        {answer && <p className="text-lg font-semibold">{answerInFull(answer)}</p>}
      </div>
      {children}
    </section>
  );
}

/** One question about one image, asked both ways, with every prompt and reply. */
export function BothMethods({
  direct,
  twoStage,
  description,
}: { direct: Answer; twoStage?: Answer } & Pick<ImageResult, 'description'>): ReactNode {
  return (
    <div className="grid gap-4 md:grid-cols-2">
      <Method title="Direct" answer={direct}>
        <Exchange step="The model sees the image, and answers" {...direct} />
      </Method>
      <Method title="Two-stage" answer={twoStage}>
        {description && <Exchange step="1. It describes the evidence in the image" {...description} />}
        {description?.leaks[0] && (
          <Callout tone="warn">
            Removed before the second stage: {description.leaks.map(({ text }) => `“${text}”`).join(', ')}
          </Callout>
        )}
        {twoStage ? (
          <Exchange step="2. It answers from the description alone" {...twoStage} />
        ) : (
          <p className="text-soft">This audit did not try the two-stage method.</p>
        )}
      </Method>
    </div>
  );
}
