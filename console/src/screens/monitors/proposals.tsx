import type { ReactNode } from 'react';
import { path, post } from '../../api/client';
import { usePaged } from '../../api/paging';
import type { Monitor, Proposal } from '../../api/types';
import { moment } from '../../format';
import { useRole } from '../../api/me';
import { Status } from '../../ui/badge';
import { Bullets, Card } from '../../ui/card';
import { DialogForm } from '../../ui/dialog';
import { TextArea } from '../../ui/fields';
import { Callout, Loaded } from '../../ui/states';
import { Pager } from '../../ui/table';
import { TriedPrompt } from './tried-prompt';

export function Proposals({ monitor: { name: monitor, alert } }: { monitor: Monitor }): ReactNode {
  const proposals = usePaged<Proposal>('/v1/proposals', {
    query: { monitor },
    size: 1,
    pollWhile: ({ items }) => items[0]?.status === 'trying',
  });
  return (
    <>
      <Loaded from={proposals.page}>
        {({ items: [proposal] }) =>
          proposal && <Fix proposal={proposal} alreadySaid={alert?.summary ?? []} />
        }
      </Loaded>
      <Pager of={proposals} />
    </>
  );
}

function Fix({ proposal, alreadySaid }: { proposal: Proposal; alreadySaid: readonly string[] }): ReactNode {
  const { status, reason, diagnosis, attempts, decision, rollback, createdAt } = proposal;
  const [last, earlier] = [attempts.at(-1), attempts.slice(0, -1)];
  const badge = <Status of={status}>{status === 'ready' ? 'Awaits approval' : undefined}</Status>;
  return (
    <Card
      title="Proposed fix"
      note={moment(createdAt)}
      actions={
        <>
          {badge}
          {useRole('compliance') && <Decisions proposal={proposal} />}
        </>
      }
    >
      {reason && <Callout tone="warn">{reason}</Callout>}
      {decision && (
        <Callout>
          {status === 'rejected' ? 'Rejected' : 'Approved'} by {decision.by} on {moment(decision.at)}:{' '}
          {decision.reason}
        </Callout>
      )}
      {rollback && (
        <Callout>
          Rolled back by {rollback.by} on {moment(rollback.at)}: {rollback.reason}
        </Callout>
      )}
      <Bullets of={diagnosis.summary.filter((line) => !alreadySaid.includes(line))} />
      {last && <TriedPrompt attempt={last} />}
      {earlier.map((attempt, position) => (
        <details key={attempt.comparisonId}>
          <summary className="mb-2 font-medium">Earlier attempt {position + 1}</summary>
          <TriedPrompt attempt={attempt} />
        </details>
      ))}
    </Card>
  );
}

function Decisions({ proposal: { id, status, model } }: { proposal: Proposal }): ReactNode {
  const decision = (action: string, label: string, effect: string): ReactNode => (
    <DialogForm
      look={action === 'approve' ? 'primary' : 'plain'}
      label={label}
      title={`${label} the fix`}
      submit={`${label} the fix`}
      onSubmit={(values) => post(path`/v1/proposals/${id}/${action}`, values)}
    >
      <p>{effect}</p>
      <TextArea label="Reason" name="reason" required />
    </DialogForm>
  );
  if (status === 'approved')
    return decision('rollback', 'Roll back', `${model} returns to the prompt that this fix replaced.`);
  return (
    status === 'ready' && (
      <>
        {decision('reject', 'Reject', 'The prompt stays as it is, and the alert stays open.')}
        {decision(
          'approve',
          'Approve',
          `Evenhand uses this prompt for ${model} from now on, and the alert is resolved. A system that calls the model itself must be given the prompt too.`,
        )}
      </>
    )
  );
}
