import type { ReactNode } from 'react';
import type { Step } from '../../api/types';
import { moment } from '../../format';
import { DownloadButton } from '../../ui/action-button';
import { Card } from '../../ui/card';

function titleOf(step: Step): string {
  if (step.type === 'notice') return 'Notice issued';
  if (step.type === 'confirmation') return `Confirmed: ${step.decision}`;
  return `${step.corrects ? 'Corrected' : 'Signed off'}: ${step.decision}${step.overrides ? ', overriding the draft' : ''}`;
}

export function History({ steps, address }: { steps: readonly Step[]; address: string }): ReactNode {
  if (steps.length === 0) return null;
  return (
    <Card title="History">
      <ol className="space-y-3">
        {steps.map((step, position) => (
          <li key={position} className="space-y-1 border-l-2 pl-3 text-[13px]">
            <p className="font-medium">{titleOf(step)}</p>
            <p className="text-soft text-xs">
              {step.by} · {moment(step.at)}
            </p>
            {step.type === 'notice' ? (
              <DownloadButton
                small
                from={`${address}/notices/${position + 1}`}
                name={`notice.${step.format}`}
              >
                Download again
              </DownloadButton>
            ) : (
              <p className="whitespace-pre-wrap">{step.reason}</p>
            )}
          </li>
        ))}
      </ol>
    </Card>
  );
}
