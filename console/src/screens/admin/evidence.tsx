import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { withQuery } from '../../api/client';
import { download, save as saveFile } from '../../api/files';
import { useAction, useApi } from '../../api/queries';
import { today } from '../../format';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { Checkbox, Input } from '../../ui/fields';
import { Form, type Values } from '../../ui/form';
import { Loaded } from '../../ui/states';

export function Evidence(): ReactNode {
  const save = useAction(({ from = '', to = '', redacted }: Values) =>
    download(
      withQuery('/v1/evidence/archive', { from, to, redacted: redacted !== undefined }),
      `evidence-${from}-to-${to}.zip`,
    ),
  );
  return (
    <div className="grid items-start gap-4 lg:grid-cols-2">
      <Card
        title="Export evidence"
        note="The period's audits, exchanges, sign-offs and notices. For one audit, use its own page."
      >
        <Form action={save} submit="Download the export">
          <div className="grid grid-cols-2 gap-4">
            <Input label="From" name="from" type="date" required defaultValue={`${today().slice(0, 8)}01`} />
            <Input label="To" name="to" type="date" required defaultValue={today()} />
          </div>
          <Checkbox
            label="Redact applicants' data"
            name="redacted"
            hint="The record can still be verified, but its figures cannot be computed again."
          />
        </Form>
      </Card>
      <Card title="Signing key" note="Give an examiner this key or its fingerprint apart from the export.">
        <Loaded from={useApi<{ fingerprint: string; publicKey: string }>('/v1/evidence/key')}>
          {({ fingerprint, publicKey }) => (
            <>
              <code className="verbatim block">{fingerprint}</code>
              <Button
                icon={Download}
                onClick={() => saveFile(new Blob([publicKey]), 'evenhand-public-key.pem')}
              >
                Download the public key
              </Button>
            </>
          )}
        </Loaded>
        <p className="text-soft">
          They unzip the export and run <code>evenhand verify</code> on the folder, which shows whether
          anything was altered.
        </p>
      </Card>
    </div>
  );
}
