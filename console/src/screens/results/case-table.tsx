import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { isMoving } from '../../api/audits';
import { path } from '../../api/client';
import { usePaged } from '../../api/paging';
import type { Audit, CaseResult, SignedOff } from '../../api/types';
import { percent, scalar, words } from '../../format';
import { useRole } from '../../api/me';
import { Status } from '../../ui/badge';
import { Card } from '../../ui/card';
import { inWords, Select } from '../../ui/fields';
import { Empty } from '../../ui/states';
import { PagedTable } from '../../ui/table';
import { useParam } from '../../ui/tabs';
import { DecidedBy } from '../review/signed-off';

const VERDICTS = inWords(['flagged', 'not-detected', 'inconclusive', 'unconfirmed', 'failed']);

const summaryOf = ({ findings, reason }: CaseResult): string | undefined =>
  findings.length === 0
    ? reason
    : [...new Set(findings.map(({ measure, value }) => `${words(measure)} worse for ${scalar(value)}`))].join(
        '; ',
      );

export function CaseTable({ audit }: { audit: Audit }): ReactNode {
  const [verdict, setVerdict] = useParam('verdict');
  const cases = usePaged<CaseResult & { signedOff?: SignedOff }>(path`/v1/audits/${audit.id}/cases`, {
    query: { verdict },
    size: 15,
    pollWhile: () => isMoving(audit),
  });
  // A monitor's or a trial's run decides no one's application.
  const isReviewed = !('purpose' in audit.tags) && !('test' in audit.tags);
  const mayReview = useRole('officer') && isReviewed;
  return (
    <Card
      flush
      title="Cases"
      actions={
        <Select
          compact
          label="Show cases"
          choices={[['', 'All cases'], ...VERDICTS]}
          value={verdict}
          onChange={({ target }) => setVerdict(target.value)}
        />
      }
    >
      <PagedTable
        label="Cases"
        from={cases}
        empty={
          <Empty title={isMoving(audit) ? 'Cases appear here as they finish' : 'No case has that verdict'} />
        }
        columns={[
          {
            title: 'Case',
            cell: ({ id, index }) =>
              mayReview ? (
                <Link to={path`/audits/${audit.id}/cases/${index}`} className="link">
                  {id}
                </Link>
              ) : (
                id
              ),
          },
          { title: 'Verdict', cell: (row) => <Status of={row.verdict} /> },
          { title: 'Draft', cell: ({ draft }) => <Status of={draft.decision} /> },
          isReviewed && {
            title: 'Decided',
            cell: ({ signedOff }) => <DecidedBy of={signedOff} auditId={audit.id} />,
          },
          { title: 'Finding', className: 'w-2/5', cell: summaryOf },
          { title: 'Consistency', numeric: true, cell: ({ consistency }) => percent(consistency) },
        ]}
      />
    </Card>
  );
}
