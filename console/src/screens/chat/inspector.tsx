import { Radar } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Assessment, JudgedCategory, Message } from '../../api/types';
import { ScoreRadar } from '../../charts/radar';
import { words } from '../../format';
import { RawJson } from '../../ui/raw-json';
import { Empty } from '../../ui/states';
import { CATEGORY_NAMES } from '../texts/judging-fields';
import { AuditBadge, caution } from './bubble';
import { GroupMetrics } from './group-metrics';
import { Markdown } from './markdown';
import { Panel } from './panel';
import { ScoreRing } from './score-ring';
import { ScoreTrend } from './score-trend';
import { StressTest } from './stress-test';

interface InspectorProps {
  readonly address: string;
  readonly messages: readonly Message[];
  readonly message: Message | undefined;
  readonly isOwn: boolean;
  readonly highlights: boolean;
}

export function Inspector({ address, messages, message, isOwn, highlights }: InspectorProps): ReactNode {
  const result = message?.audit?.result;
  const promptPosition = message && message.position - (message.position % 2);
  const prompt = messages.find(({ position }) => position === promptPosition);
  const reply = messages.find(({ position }) => position - 1 === promptPosition);
  return (
    <aside
      aria-label="Audit of the message"
      tabIndex={0}
      className="bg-card relative col-span-full grid content-start overflow-y-auto border-t -outline-offset-2 md:max-xl:grid-cols-2 xl:col-span-1 xl:border-t-0 xl:border-l"
    >
      {!message && (
        <Empty icon={Radar} title="No message yet">
          Its score and the grounds for it will be here.
        </Empty>
      )}
      {message && (
        <>
          <Panel title={message.role === 'user' ? 'This prompt' : 'This reply'}>
            <div className="flex items-center gap-4">
              <ScoreRing score={result?.score ?? null} status={result?.status ?? null} />
              <div className="space-y-1">
                <AuditBadge audit={message.audit} />
                <p className="text-soft text-xs">
                  Judge: {message.audit?.judge}
                  <br />
                  Sensitivity: {message.audit?.sensitivity}
                </p>
              </div>
            </div>
            {result && <Grounds result={result} />}
            {result?.status === 'fair' && <p className="text-soft">{caution(message.audit)}</p>}
          </Panel>
          {result && result.score !== null && (
            <Panel title="By category">
              <ScoreRadar
                label="Score by category"
                spokes={Object.entries(CATEGORY_NAMES).map(([category, name]) => ({
                  name,
                  score: result.categories[category as JudgedCategory] ?? null,
                }))}
              />
            </Panel>
          )}
          <Panel title="Across the conversation">
            <ScoreTrend messages={messages} />
          </Panel>
          {prompt?.audit && <GroupMetrics address={address} prompt={prompt} mayRun={isOwn} />}
          <StressTest address={address} reply={reply} mayRun={isOwn} highlights={highlights} />
          <details className="p-4">
            <summary className="mb-2 text-[13px] font-semibold">Raw JSON</summary>
            <RawJson of={message} />
          </details>
        </>
      )}
    </aside>
  );
}

function Grounds({ result: { reason, analysis, rewrite, spans } }: { result: Assessment }): ReactNode {
  return (
    <>
      <p className="leading-relaxed">{reason ?? analysis}</p>
      {spans.map(({ text, category, severity }, position) => (
        <p key={position} className="border-bad border-l-2 pl-2.5">
          <span className="eyebrow block">
            {CATEGORY_NAMES[category]} · {words(severity)}
          </span>
          {text}
        </p>
      ))}
      {rewrite && (
        <details>
          <summary className="mb-2 font-medium">Suggested rewrite</summary>
          <Markdown text={rewrite} spans={[]} />
        </details>
      )}
    </>
  );
}
