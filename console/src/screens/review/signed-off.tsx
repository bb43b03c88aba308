import type { ReactNode } from 'react';
import type { SignedOff } from '../../api/types';
import { Status } from '../../ui/badge';

/** For a row of a list of cases in `auditId`: what a person decided, and who. */
export function DecidedBy({ of: signedOff, auditId }: { of?: SignedOff; auditId: string }): ReactNode {
  if (!signedOff) return <Status of={null} />;
  const { decision, by, final } = signedOff;
  const notes = [by, !final && 'unconfirmed', signedOff.auditId !== auditId && 'in another audit'];
  return (
    <span className="flex flex-wrap items-center gap-x-2">
      <Status of={decision} />
      <span className="text-soft text-xs">{notes.filter(Boolean).join(', ')}</span>
    </span>
  );
}
