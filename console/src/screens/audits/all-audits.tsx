import type { ReactNode } from 'react';
import { Card } from '../../ui/card';
import { inWords, Select } from '../../ui/fields';
import { Page } from '../../ui/page';
import { useParam } from '../../ui/tabs';
import { AuditTable } from './audit-table';
import { KINDS } from './kinds';

const VERDICTS = inWords(['flagged', 'not-detected', 'inconclusive', 'failed']);

export function AllAudits(): ReactNode {
  const [kind, setKind] = useParam('kind');
  const [verdict, setVerdict] = useParam('verdict');
  const filters = (
    <>
      <Select
        compact
        label="Kind"
        choices={[['', 'Every kind'], ...KINDS.map(({ name, title }) => [name, title] as const)]}
        value={kind}
        onChange={({ target }) => setKind(target.value)}
      />
      <Select
        compact
        label="Verdict"
        choices={[['', 'Any verdict'], ...VERDICTS]}
        value={verdict}
        onChange={({ target }) => setVerdict(target.value)}
      />
    </>
  );
  return (
    <Page title="All audits" note="Every audit that you may read, newest first." actions={filters}>
      <Card flush>
        <AuditTable kind={kind} verdict={verdict} />
      </Card>
    </Page>
  );
}
