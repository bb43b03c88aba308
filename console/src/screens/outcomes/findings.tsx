import type { ReactNode } from 'react';
import type { OutcomesAnalysis } from '../../api/types';
import { Card } from '../../ui/card';

function List({ findings }: { findings: OutcomesAnalysis['findings'] }): ReactNode {
  return (
    <ul className="divide-y">
      {findings.map(({ statement, nextStep }) => (
        <li key={statement} className="space-y-1 px-4 py-3">
          <p className="font-medium">{statement}</p>
          <p className="text-soft">{nextStep}</p>
        </li>
      ))}
    </ul>
  );
}

export function Findings({ analysis: { findings, smallerGaps } }: { analysis: OutcomesAnalysis }): ReactNode {
  return (
    <>
      {findings.length > 0 && (
        <Card flush title="Findings">
          <List findings={findings} />
        </Card>
      )}
      {smallerGaps.length > 0 && (
        <Card flush title="Smaller gaps" note="Significant, but inside their thresholds.">
          <List findings={smallerGaps} />
        </Card>
      )}
    </>
  );
}
