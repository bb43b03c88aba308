import type { ReactNode } from 'react';
import { useRole } from '../../api/me';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { AuditTable } from '../audits/audit-table';
import { Overrides } from './overrides';

export function Portfolio(): ReactNode {
  return (
    <Page title="Portfolio and outcomes" note="How groups fare across whole files.">
      <Card
        flush
        title="Past outcomes"
        note="Disparate impact: decisions that were really made, compared by group."
      >
        <AuditTable kind="outcomes" size={10} />
      </Card>
      <Card
        flush
        title="Model decisions"
        note="Disparate treatment: the same application, with only a protected attribute changed."
      >
        <AuditTable kind="counterfactual" size={10} />
      </Card>
      {useRole('compliance') && <Overrides />}
    </Page>
  );
}
