import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { path, post, withQuery } from '../../api/client';
import { download } from '../../api/files';
import { useAction, useApi } from '../../api/queries';
import type { Audit, Manifest } from '../../api/types';
import { counted } from '../../format';
import { Bullets, Card } from '../../ui/card';
import { Checkbox, Input } from '../../ui/fields';
import { Form, type Values } from '../../ui/form';
import { Callout, Loaded } from '../../ui/states';

const AUDITS_NAMED = 20;

function AuditLink({ id }: { id: string }): ReactNode {
  const audit = useApi<Audit>(path`/v1/audits/${id}`).data;
  return (
    <Link to={path`/audits/${id}`} className="underline">
      {audit ? `${audit.label} (${audit.status})` : id}
    </Link>
  );
}

function LeftOut({ of: leftOut }: { of: Manifest['leftOut'] }): ReactNode {
  const unfinished = leftOut.filter(({ cause }) => cause === 'not-ended');
  const purged = leftOut.length - unfinished.length;
  return (
    <div role="status">
      <Callout tone={leftOut.length > 0 ? 'warn' : 'good'}>
        {leftOut.length === 0 && <p>The export holds every audit of the period.</p>}
        {unfinished.length > 0 && (
          <>
            <p>
              The export leaves out {counted(unfinished.length, 'unfinished audit')}. Its manifest names each.
            </p>
            <Bullets
              of={unfinished.slice(0, AUDITS_NAMED).map(({ id }) => (
                <AuditLink key={id} id={id} />
              ))}
            />
          </>
        )}
        {purged > 0 && <p>It leaves out {counted(purged, 'purged audit')}.</p>}
      </Callout>
    </div>
  );
}

export function ExportPeriod(): ReactNode {
  const save = useAction(async ({ from = '', to = '', redacted }: Values) => {
    const period = { from, to, redacted: redacted !== undefined };
    // Asked first, so that no audit which the archive lacks can have ended unmentioned.
    const { manifest } = await post<{ manifest: string }>('/v1/evidence/manifests', period);
    await download(withQuery('/v1/evidence/archive', period), `evidence-${from}-to-${to}.zip`);
    return (JSON.parse(manifest) as Manifest).leftOut;
  });
  return (
    <Card
      title="Export evidence"
      note="The period's audits, exchanges, sign-offs and notices. For one audit, use its own page."
    >
      <Loaded from={useApi<{ today: string; timeZone: string }>('/v1/calendar')}>
        {({ today, timeZone }) => (
          <Form action={save} submit="Download the export">
            <div className="grid grid-cols-2 gap-4">
              <Input
                label="From"
                name="from"
                type="date"
                required
                defaultValue={`${today.slice(0, 8)}01`}
                hint={`Days in ${timeZone}`}
              />
              <Input label="To" name="to" type="date" required defaultValue={today} />
            </div>
            <Checkbox
              label="Redact applicants' data"
              name="redacted"
              hint="The record can still be verified, but its figures cannot be computed again."
            />
          </Form>
        )}
      </Loaded>
      {save.data && <LeftOut of={save.data} />}
    </Card>
  );
}
