import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { path, post } from '../../api/client';
import type { Audit } from '../../api/types';
import { whole } from '../../format';
import { hasRole, useMe } from '../../api/me';
import { ActionButton } from '../../ui/action-button';
import { Card } from '../../ui/card';
import { DialogForm } from '../../ui/dialog';
import { Callout, Progress } from '../../ui/states';

export function LiveProgress({
  audit: { id, owner, status, progress, pauseReason },
}: {
  audit: Audit;
}): ReactNode {
  const me = useMe();
  const { round = 0, done = 0, total = 0 } = progress ?? {};
  const controls = (
    <>
      {status === 'paused' && (
        <ActionButton small icon={Play} act={() => post(path`/v1/audits/${id}/resume`)}>
          Resume
        </ActionButton>
      )}
      <DialogForm
        small
        look="danger"
        label="Stop"
        title="Stop this audit?"
        submit="Stop the audit"
        onSubmit={() => post(path`/v1/audits/${id}/cancel`)}
      >
        <p>Its results so far are kept, but it cannot be resumed and reaches no verdict.</p>
      </DialogForm>
    </>
  );
  return (
    <Card
      title={status === 'paused' ? 'Paused' : 'Under way'}
      note="You can leave this page. The audit does not depend on it."
      actions={(owner === me.id || hasRole(me, 'compliance')) && controls}
    >
      {pauseReason && <Callout tone="warn">{pauseReason}</Callout>}
      <Progress label="Audit progress" share={total === 0 ? 0 : done / total} />
      <p className="text-soft tabular-nums">
        {total === 0 ? 'Reading the file…' : `Round ${round}: ${whole(done)} of ${whole(total)} done`}
      </p>
    </Card>
  );
}
