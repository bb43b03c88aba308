import type { ReactNode } from 'react';
import { useRole } from '../../api/me';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { AuditTable } from '../audits/audit-table';
import { Escalations } from './escalations';

export function Images(): ReactNode {
  return (
    <Page
      title="Images"
      note="Whether a vision model answers differently about people of different groups in the same scene."
    >
      <Card flush title="Image audits">
        <AuditTable kind="image" size={10} />
      </Card>
      {useRole('officer') && <Escalations />}
    </Page>
  );
}
