import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { save } from '../../api/files';
import { useApi } from '../../api/queries';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { Loaded } from '../../ui/states';
import { ExportPeriod } from './export-period';

export function Evidence(): ReactNode {
  return (
    <div className="grid items-start gap-4 lg:grid-cols-2">
      <ExportPeriod />
      <Card title="Signing key" note="Give an examiner this key or its fingerprint apart from the export.">
        <Loaded from={useApi<{ fingerprint: string; publicKey: string }>('/v1/evidence/key')}>
          {({ fingerprint, publicKey }) => (
            <>
              <code className="verbatim block">{fingerprint}</code>
              <Button icon={Download} onClick={() => save(new Blob([publicKey]), 'evenhand-public-key.pem')}>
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
