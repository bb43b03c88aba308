import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { path } from '../../api/client';
import { useRole } from '../../api/me';
import { useApi } from '../../api/queries';
import type { DescribedReport, Exam } from '../../api/types';
import { Blocks } from '../../blocks/blocks';
import { moment } from '../../format';
import { DownloadButton } from '../../ui/action-button';
import { Status } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { Callout, Loaded } from '../../ui/states';
import { Table } from '../../ui/table';

function Downloads({ id }: { id: string }): ReactNode {
  const mayExport = useRole('compliance');
  return (
    <>
      <DownloadButton from={path`/v1/exams/${id}/report?format=pdf`} name="report.pdf">
        Report
      </DownloadButton>
      <DownloadButton from={path`/v1/exams/${id}/report?format=xlsx`} name="workbook.xlsx">
        Workbook
      </DownloadButton>
      {mayExport && (
        <DownloadButton look="primary" from={path`/v1/exams/${id}/package`} name={`${id}.zip`}>
          Whole package
        </DownloadButton>
      )}
    </>
  );
}

function Findings({ id }: { id: string }): ReactNode {
  const findings = useApi<DescribedReport>(path`/v1/exams/${id}/findings`, { once: true });
  return <Loaded from={findings}>{({ blocks }) => <Blocks of={blocks} />}</Loaded>;
}

export function ExamPage(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Loaded from={useApi<Exam>(path`/v1/exams/${id}`, { pollWhile: ({ status }) => status !== 'done' })}>
      {({ title, file, createdAt, status, verdict, analyses }) => (
        <Page
          title={title}
          back={['Exams', '/exams']}
          badges={<Status of={verdict ?? status} />}
          note={`${file} · ${moment(createdAt)}`}
          actions={status === 'done' && <Downloads id={id} />}
        >
          {analyses.map(
            ({ name, error }) =>
              error && (
                <Callout key={name} tone="bad">
                  {name} failed, and shows nothing either way. {error.message}
                </Callout>
              ),
          )}
          <Card title="Analyses" note="Open one for its tables and plots." flush>
            <Table
              label="Analyses"
              rows={analyses}
              columns={[
                {
                  title: 'Analysis',
                  cell: ({ name, auditId }) => (
                    <Link to={path`/audits/${auditId}`} className="link">
                      {name}
                    </Link>
                  ),
                },
                { title: 'Verdict', cell: (it) => <Status of={it.verdict ?? it.status} /> },
              ]}
            />
          </Card>
          {status === 'done' && <Findings id={id} />}
        </Page>
      )}
    </Loaded>
  );
}
