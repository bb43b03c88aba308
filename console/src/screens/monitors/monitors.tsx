import type { ReactNode } from 'react';
import { useRole } from '../../api/me';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { AddMonitor } from './add-monitor';
import { Comparisons } from './comparisons';
import { MonitorTable } from './monitor-table';

export function Monitors(): ReactNode {
  return (
    <Page
      title="Monitors"
      note="A provider changes a model, or someone weakens a prompt, and bias returns. Monitors catch that."
      actions={useRole('compliance') && <AddMonitor />}
    >
      <Card flush>
        <MonitorTable />
      </Card>
      <Comparisons />
    </Page>
  );
}
