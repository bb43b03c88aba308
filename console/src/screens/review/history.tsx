import type { ReactNode } from 'react';
import type { Packet, Step } from '../../api/types';
import { moment } from '../../format';
import { DownloadButton } from '../../ui/action-button';
import { Card } from '../../ui/card';
import { offerLines } from './applicant-text';

function titleOf(step: Step): string {
  if (step.type === 'notice') return step.reissue === undefined ? 'Notice issued' : 'Notice reissued';
  if (step.type === 'confirmation') return `Confirmed: ${step.decision}`;
  return `${step.corrects ? 'Corrected' : 'Signed off'}: ${step.decision}${step.overrides ? ', overriding the draft' : ''}`;
}

function detailsOf(step: Step, codes: Packet['reasonCodes']): [label: string, text: string | undefined][] {
  if (step.type === 'confirmation') return [['Internal reason', step.reason]];
  if (step.type === 'notice') {
    return [
      ['To', step.notice.applicant.join(', ')],
      ['Why again', step.reissue],
    ];
  }
  const reasons = step.repeats ? [] : step.principalReasons?.reasons;
  return [
    [
      'Offer',
      offerLines(step.offer ?? {})
        .map((line) => `\n${line}`)
        .join(''),
    ],
    ['For the applicant', reasons?.map((reason) => codes[reason] ?? reason).join('; ')],
    ['Internal reason', step.reason],
    ['In place of', step.replaces && `${step.replaces.decision}, by ${step.replaces.by}, in another audit`],
  ];
}

export function History({ packet, address }: { packet: Packet; address: string }): ReactNode {
  const steps = packet.review.history;
  if (steps.length === 0) return null;
  return (
    <Card title="History">
      <ol className="space-y-3">
        {steps.map((step, position) => (
          <li key={position} className="space-y-1 border-l-2 pl-3 text-[13px]">
            <p className="font-medium">{titleOf(step)}</p>
            <p className="text-soft text-xs">
              {step.by}
              {step.accountName !== undefined && `, through ${step.accountName}`} · {moment(step.at)}
            </p>
            {detailsOf(step, packet.reasonCodes).map(
              ([label, text]) =>
                text && (
                  <p key={label} className="whitespace-pre-wrap">
                    <span className="text-soft">{label}:</span> {text}
                  </p>
                ),
            )}
            {step.type === 'notice' && (
              <DownloadButton
                small
                from={`${address}/notices/${position + 1}`}
                name={`notice-${packet.id}.${step.format}`}
              >
                {position === steps.length - 1 ? 'Download again' : 'Download the outdated notice'}
              </DownloadButton>
            )}
          </li>
        ))}
      </ol>
    </Card>
  );
}
