import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { path, post } from '../../api/client';
import type { QueueEntry } from '../../api/types';
import { Card } from '../../ui/card';
import { DialogForm } from '../../ui/dialog';
import { Input, TextArea } from '../../ui/fields';
import { numberIn, type Values } from '../../ui/form';

/** For each audit that has cases on this page: what can be done about all of its cases at once. */
export function Unaudited({ entries }: { entries: readonly QueueEntry[] }): ReactNode {
  const navigate = useNavigate();
  const audits = [...new Map(entries.map(({ auditId, label }) => [auditId, label]))];
  if (audits.length === 0) return null;
  async function retry(id: string, { maxCalls }: Values): Promise<void> {
    const body = { maxCalls: numberIn(maxCalls) };
    const { auditId } = await post<{ auditId: string }>(path`/v1/audits/${id}/unaudited/retry`, body);
    await navigate(path`/audits/${auditId}`);
  }
  return (
    <Card title="These cases failed, or ran out of calls" note="Nothing is known about bias in them.">
      {audits.map(([id, label]) => (
        <div key={id} className="flex flex-wrap items-center gap-2">
          <Link to={path`/audits/${id}`} className="link mr-auto">
            {label}
          </Link>
          <DialogForm
            icon={RotateCw}
            label="Retry them all"
            title={`Retry the unaudited cases of ${label}`}
            submit="Start the audit"
            onSubmit={(values) => retry(id, values)}
          >
            <p>They go into a new audit with the same settings and deadlines, which calls the model again.</p>
            <Input label="Most calls to make (optional)" name="maxCalls" type="number" min={1} />
          </DialogForm>
          <DialogForm
            label="Dismiss them all"
            title={`Dismiss the unaudited cases of ${label}`}
            submit="Dismiss"
            onSubmit={({ reason }) => post(path`/v1/audits/${id}/unaudited/dismissal`, { reason })}
          >
            <p>They leave the queue undecided. Their applicants still need an answer.</p>
            <TextArea label="Reason" name="reason" required maxLength={2000} />
          </DialogForm>
        </div>
      ))}
    </Card>
  );
}
