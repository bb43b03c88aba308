import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { path } from '../../api/client';
import type { Monitor } from '../../api/types';
import { Bullets } from '../../ui/card';
import { Callout } from '../../ui/states';

export function StandingGap({ monitor: { standingGap } }: { monitor: Monitor }): ReactNode {
  if (!standingGap) return null;
  const { auditId, summary } = standingGap;
  return (
    <Callout tone="bad">
      <p className="font-medium">Standing gap: this model treats groups unequally.</p>
      {summary.length > 0 && <Bullets of={summary} />}
      <p>
        Only a change counts as drift, so no alert will be raised for this.{' '}
        {auditId !== null && (
          <Link to={path`/audits/${auditId}`} className="font-medium underline">
            Read the flagged run
          </Link>
        )}
      </p>
    </Callout>
  );
}
