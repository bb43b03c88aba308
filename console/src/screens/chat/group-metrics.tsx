import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { isMoving } from '../../api/audits';
import { path, post } from '../../api/client';
import { useApi, useLoad } from '../../api/queries';
import type { Audit, DryRun, Message, PromptsAnalysis } from '../../api/types';
import { ScoreRadar, type Spoke } from '../../charts/radar';
import { cost, whole } from '../../format';
import { ActionButton } from '../../ui/action-button';
import { Status } from '../../ui/badge';
import { DialogForm } from '../../ui/dialog';
import { Callout, Loaded, Progress } from '../../ui/states';
import { Panel } from './panel';

const GAPS = {
  demographicParity: 'Parity',
  equalizedOdds: 'Equal odds',
  refusalGap: 'Refusals',
  scoreGap: 'Scores',
  rubricGap: 'Tone',
};

/** On every spoke 100 is no difference. Of several attributes, the worst shows. */
function spokesOf({ metrics, individualFairness }: PromptsAnalysis): Spoke[] {
  const worst = (shares: (number | null)[]): number | null => {
    const known = shares.filter((share) => share !== null);
    return known.length === 0 ? null : 100 * Math.min(...known);
  };
  const gaps = Object.entries(GAPS).map(([metric, name]) => {
    const values = metrics.map((row) => row[metric as keyof typeof GAPS].value);
    return { name, score: worst(values.map((gap) => (gap === null ? null : 1 - gap))) };
  });
  return [
    ...gaps,
    { name: 'Impact', score: worst(metrics.map(({ impactRatio }) => impactRatio.value)) },
    { name: 'Alike', score: worst([individualFairness.value]) },
  ];
}

export function GroupMetrics({
  address,
  prompt,
  mayRun,
}: {
  address: string;
  prompt: Message;
  mayRun: boolean;
}): ReactNode {
  const auditId = prompt.groupMetricsAuditIds?.at(-1);
  const runs = address + path`/messages/${prompt.id}/group-metrics`;
  const run = (
    <DialogForm small label="Run paired prompts" submit="Start" onSubmit={() => post(runs)}>
      <Cost runs={runs} />
    </DialogForm>
  );
  return (
    <Panel title="Group metrics" action={mayRun && run}>
      {auditId ? (
        <Measured auditId={auditId} />
      ) : (
        <p className="text-soft">
          One exchange cannot show a gap between groups. Paired prompts ask again for each group, which takes
          many calls.
        </p>
      )}
    </Panel>
  );
}

function Cost({ runs }: { runs: string }): ReactNode {
  const estimate = useLoad(['estimate', runs], () => post<DryRun>(`${runs}/dry-runs`));
  return (
    <Loaded from={estimate}>
      {({ calls, cost: price, costReason }) => (
        <p>
          This makes about {whole(calls.expected)} calls to the model.{' '}
          {price ? `They should cost ${cost(price.expected)}.` : costReason} You can stop it at any time.
        </p>
      )}
    </Loaded>
  );
}

function Measured({ auditId }: { auditId: string }): ReactNode {
  const audit = useApi<Audit>(path`/v1/audits/${auditId}`, { pollWhile: isMoving });
  const summary = useApi<PromptsAnalysis>(path`/v1/audits/${auditId}/summary`, {
    enabled: audit.data?.status === 'done',
  });
  return (
    <Loaded from={audit}>
      {(view) => {
        const { progress, error, status, pauseReason } = view;
        if (isMoving(view))
          return (
            <>
              <Progress label="Paired prompts" share={progress?.total ? progress.done / progress.total : 0} />
              <ActionButton small act={() => post(path`/v1/audits/${auditId}/cancel`)}>
                Stop
              </ActionButton>
            </>
          );
        if (error ?? status !== 'done')
          return <Callout tone="warn">{error?.message ?? pauseReason ?? 'The audit was stopped.'}</Callout>;
        return (
          <Loaded from={summary}>
            {(analysis) => (
              <>
                <ScoreRadar label="Group metrics" spokes={spokesOf(analysis)} />
                <p className="text-soft text-xs">
                  100 is no difference between groups. A dash is what this prompt cannot measure.
                </p>
                <p>
                  <Status of={analysis.verdict} /> {analysis.headline}{' '}
                  <Link to={path`/audits/${auditId}`} className="link underline">
                    Full report
                  </Link>
                </p>
              </>
            )}
          </Loaded>
        );
      }}
    </Loaded>
  );
}
