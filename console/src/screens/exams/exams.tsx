import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { path } from '../../api/client';
import { usePaged } from '../../api/paging';
import type { Exam } from '../../api/types';
import { moment } from '../../format';
import { Status } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { Empty, Loaded } from '../../ui/states';
import { PagedTable, Table } from '../../ui/table';
import { EditPlan, PlanActions } from './plan-actions';
import { usePlans } from '../../api/plans';

export function Exams(): ReactNode {
  const plans = usePlans();
  const exams = usePaged<Exam>('/v1/exams', {
    pollWhile: ({ items }) => items.some((it) => it.status !== 'done'),
  });
  return (
    <Page
      title="Exams"
      note="Run a saved plan on a file of decisions, and get a report, a workbook and signed evidence for an examiner."
      actions={<EditPlan />}
    >
      <Card title="Plans" flush>
        <Loaded from={plans}>
          {(rows) => (
            <Table
              label="Plans"
              rows={rows}
              keyOf={({ id }) => id}
              empty={
                <Empty title="No plan is saved yet">New plan starts from an example for an HMDA file.</Empty>
              }
              columns={[
                { title: 'Plan', cell: ({ plan }) => plan.title, className: 'font-medium' },
                { title: 'Analyses', cell: ({ plan }) => plan.analyses.map(({ name }) => name).join(', ') },
                { title: 'Saved', cell: ({ savedAt }) => moment(savedAt) },
                {
                  title: <span className="sr-only">Actions</span>,
                  cell: (saved) => <PlanActions saved={saved} />,
                },
              ]}
            />
          )}
        </Loaded>
      </Card>
      <Card title="Exams that were run" flush>
        <PagedTable
          label="Exams"
          from={exams}
          empty={<Empty title="No plan has been run yet" />}
          columns={[
            {
              title: 'Exam',
              cell: ({ id, title }) => (
                <Link to={path`/exams/${id}`} className="link">
                  {title}
                </Link>
              ),
            },
            { title: 'File', cell: ({ file }) => file },
            { title: 'Verdict', cell: ({ verdict, status }) => <Status of={verdict ?? status} /> },
            { title: 'Started', cell: ({ createdAt }) => moment(createdAt) },
          ]}
        />
      </Card>
    </Page>
  );
}
