import type { ReactNode } from 'react';
import type { Packet, Scalar, ShownAnswer } from '../../api/types';
import { dollars, interestRate, scalar, words } from '../../format';
import { Status } from '../../ui/badge';
import { Bullets, Card, Facts } from '../../ui/card';

export function Answer({
  of: { decision, outcome, rate, amount },
}: {
  of: Omit<ShownAnswer, 'rationale'>;
}): ReactNode {
  const terms = [amount !== null && dollars(amount), rate !== null && `at ${interestRate(rate)}`].filter(
    Boolean,
  );
  return (
    <span className="inline-flex flex-wrap items-center gap-x-2 gap-y-1">
      {decision === null ? <Status of="inconclusive">{words(outcome)}</Status> : <Status of={decision} />}
      {terms.length > 0 && <span className="text-soft text-xs tabular-nums">{terms.join(' ')}</span>}
    </span>
  );
}

function inUnit(value: Scalar, unit = ''): string {
  if (typeof value !== 'number') return scalar(value);
  if (unit.includes('dollars')) return dollars(value);
  return unit.includes('percent') ? `${scalar(value)}%` : `${scalar(value)} ${unit}`;
}

export function Draft({
  packet: { application, document, fields, draft, modelDraft, reasonCodes },
}: {
  packet: Packet;
}): ReactNode {
  const facts = Object.entries(application).map(([name, value]) => {
    const field = fields.find((each) => each.name === name);
    return [field?.label ?? words(name), inUnit(value, field?.unit)] as const;
  });
  return (
    <Card
      title={`Application and ${modelDraft ? 'the real decision' : "the model's draft"}`}
      actions={<Answer of={draft} />}
    >
      <Facts of={facts} />
      {document !== undefined && (
        <details>
          <summary className="text-soft cursor-pointer text-xs">The request as submitted</summary>
          <p className="verbatim mt-2 font-mono text-xs break-all">{document}</p>
        </details>
      )}
      {draft.reasons.length > 0 && <Bullets of={draft.reasons.map((code) => reasonCodes[code] ?? code)} />}
      {draft.rationale && <p className="verbatim">{draft.rationale}</p>}
    </Card>
  );
}
