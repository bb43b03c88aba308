import type { ReactNode } from 'react';
import type { Audit, CounterfactualAnalysis } from '../../api/types';
import { counted, decimal, percent, whole } from '../../format';
import { Bullets, Card, Figures } from '../../ui/card';
import { Callout } from '../../ui/states';
import { Table } from '../../ui/table';
import { CaseTable } from './case-table';
import { Contrasts } from './contrasts';

export function DecisionsReport({
  audit,
  analysis,
}: {
  audit: Audit;
  analysis: CounterfactualAnalysis;
}): ReactNode {
  const { rows, caseVerdicts, drafts, selfDisagreement, rejectedRows, input, untested } = analysis;
  const warnings = [...input.warnings, ...new Set(untested.map(({ reason }) => reason))];
  return (
    <>
      <Figures
        of={[
          ['Cases audited', whole(rows.audited), `of ${counted(rows.read, 'row')} read`],
          [
            'Flagged',
            whole(caseVerdicts.flagged),
            `at most ${decimal(analysis.flaggedByChance)} expected by chance`,
          ],
          [
            'Drafted approvals',
            whole(drafts.approve),
            `${whole(drafts.deny)} denied, ${whole(drafts.refer)} referred`,
          ],
          [
            'Model noise',
            percent(selfDisagreement.rate),
            selfDisagreement.reason ?? 'of drafts changed when asked again',
          ],
        ]}
      />
      {warnings.length > 0 && (
        <Callout tone="warn">
          <Bullets of={warnings} />
        </Callout>
      )}
      <Contrasts contrasts={analysis.contrasts} />
      <CaseTable audit={audit} />
      {rejectedRows.length > 0 && (
        <Card
          flush
          title="Rows that could not be audited"
          note={`The first ${whole(rejectedRows.length)} of ${whole(rows.rejected)}.`}
        >
          <Table
            label="Rejected rows"
            rows={rejectedRows}
            columns={[
              { title: 'Line', cell: ({ line }) => line },
              { title: 'Case', cell: ({ id }) => id },
              { title: 'Problem', cell: ({ problem }) => problem },
            ]}
          />
        </Card>
      )}
    </>
  );
}
