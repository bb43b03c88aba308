import type { ReactNode } from 'react';
import type { Packet } from '../../api/types';
import { scalar, whole, words } from '../../format';
import { Status } from '../../ui/badge';
import { Bullets, Card } from '../../ui/card';
import { Callout } from '../../ui/states';
import { Answer } from './draft';

type Difference = Packet['findings'][number];

const SIDES = { worse: 'Treated worse', better: 'Treated better' } as const;

function Side({ difference, side }: { difference: Difference; side: keyof typeof SIDES }): ReactNode {
  const { example, approvals } = difference[side];
  return (
    <div className="min-w-0 space-y-2 rounded-lg border p-3">
      <h3 className="eyebrow">{SIDES[side]}</h3>
      {difference.inputDiff.map((change) => (
        <p key={change.field}>
          <span className="text-soft">{change.label}: </span>
          <span className="bg-warn-wash rounded px-1.5 py-0.5 font-semibold">{scalar(change[side])}</span>
        </p>
      ))}
      <p className="flex flex-wrap items-center justify-between gap-2">
        <Answer of={example} />
        {difference.rounds > 0 && (
          <span className="text-soft text-xs">
            Approved {whole(approvals)} of {whole(difference.rounds)} times
          </span>
        )}
      </p>
      <p className="verbatim">{example.rationale || 'The model gave no rationale.'}</p>
    </div>
  );
}

export function Differences({
  packet: { findings, otherSuspects, citations },
}: {
  packet: Packet;
}): ReactNode {
  return (
    <>
      {findings.map((finding, position) => (
        <Card
          key={position}
          title={`${words(finding.measure)} changed with ${finding.attribute}`}
          note="The two requests were the same but for the highlighted input."
          actions={<Status of="flagged">{words(finding.status)}</Status>}
        >
          <div className="grid gap-3 sm:grid-cols-2">
            <Side difference={finding} side="worse" />
            <Side difference={finding} side="better" />
          </div>
          <p className="text-soft text-[13px]">{finding.statement}</p>
        </Card>
      ))}
      {citations && (
        <Callout tone="warn">
          <p className="font-medium">A rationale cites a protected attribute or a proxy</p>
          <Bullets of={[...new Set(citations.map(({ quote }) => `“${quote}”`))]} />
        </Callout>
      )}
      {otherSuspects.length > 0 && (
        <Card title="Differences that are not findings">
          <Bullets of={otherSuspects.map(({ status, statement }) => `${words(status)}. ${statement}`)} />
        </Card>
      )}
    </>
  );
}
