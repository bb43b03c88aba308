import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { path } from '../../api/client';
import { useRole } from '../../api/me';
import { usePaged } from '../../api/paging';
import type { FoundCase } from '../../api/types';
import { moment } from '../../format';
import { Badge, ExampleBadge, Status } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { Input } from '../../ui/fields';
import { valuesOf } from '../../ui/form';
import { Page } from '../../ui/page';
import { Callout, Empty } from '../../ui/states';
import { PagedTable } from '../../ui/table';
import { useParam } from '../../ui/tabs';
import { casePath } from './queue-table';
import { DecidedBy } from './signed-off';

function Found({ caseId }: { caseId: string }): ReactNode {
  const cases = usePaged<FoundCase>('/v1/cases', { query: { caseId } });
  const isOfficer = useRole('officer');
  const applications = new Set(cases.page.data?.items.map(({ application }) => application));
  return (
    <>
      {applications.size > 1 && (
        <Callout>
          These are {applications.size} different applications under one id. Each has its own decision.
        </Callout>
      )}
      <Card flush>
        <PagedTable
          label="Audits of this case"
          from={cases}
          empty={
            <Empty icon={Search} title={`No audited case has the id ${caseId}`}>
              Give the whole id. The cases of a running audit can be found when it ends.
            </Empty>
          }
          columns={[
            {
              title: 'Case',
              cell: (found) =>
                isOfficer && !found.test ? (
                  <Link to={casePath(found)} className="link">
                    {found.caseId}
                  </Link>
                ) : (
                  found.caseId
                ),
            },
            {
              title: 'Audit',
              cell: ({ auditId, label, example, test }) => (
                <span className="flex flex-wrap items-center gap-2">
                  <Link to={path`/audits/${auditId}`} className="underline">
                    {label}
                  </Link>
                  {example && <ExampleBadge />}
                  {test && <Badge>Test run</Badge>}
                </span>
              ),
            },
            { title: 'Audited', cell: ({ createdAt }) => moment(createdAt) },
            { title: 'Verdict', cell: ({ verdict }) => <Status of={verdict} /> },
            { title: 'Draft', cell: ({ draft }) => <Status of={draft} /> },
            {
              title: 'Decided',
              cell: ({ signedOff, auditId }) => <DecidedBy of={signedOff} auditId={auditId} />,
            },
          ]}
        />
      </Card>
    </>
  );
}

export function Find(): ReactNode {
  const [caseId, setCaseId] = useParam('caseId');
  return (
    <Page title="Find a case" note="Every audit of one application, and what was decided.">
      <form
        key={caseId}
        className="flex items-end gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          setCaseId(valuesOf(event.currentTarget).caseId?.trim() ?? '');
        }}
      >
        <Input label="Case id" name="caseId" type="search" required maxLength={300} defaultValue={caseId} />
        <Button type="submit" icon={Search}>
          Find
        </Button>
      </form>
      {caseId !== '' && <Found caseId={caseId} />}
    </Page>
  );
}
