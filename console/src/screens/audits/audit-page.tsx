import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { path } from '../../api/client';
import { useApi } from '../../api/queries';
import type { Audit } from '../../api/types';
import { moment } from '../../format';
import { CopyLink } from '../../ui/action-button';
import { ExampleBadge, Status } from '../../ui/badge';
import { Page } from '../../ui/page';
import { Callout, Loaded } from '../../ui/states';
import { CaseTable } from '../portfolio/case-table';
import { Downloads } from './downloads';
import { isMoving, kindName, standingOf } from './kinds';
import { LiveProgress } from './live-progress';
import { Report } from './report';

export function AuditPage(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Loaded from={useApi<Audit>(path`/v1/audits/${id}`, { pollWhile: isMoving })}>
      {(audit) => {
        const hasEnded = audit.status === 'done' || audit.status === 'cancelled';
        return (
          <Page
            title={audit.label}
            back={['All audits', '/audits']}
            badges={
              <>
                <Status of={standingOf(audit)} />
                {'example' in audit.tags && <ExampleBadge />}
              </>
            }
            note={[kindName(audit.kind), ...audit.models, moment(audit.createdAt)].join(' · ')}
            actions={
              <>
                <CopyLink />
                {hasEnded && <Downloads audit={audit} />}
              </>
            }
          >
            {audit.error && (
              <Callout tone="bad">
                This audit failed, and shows nothing either way. {audit.error.message}
              </Callout>
            )}
            {!hasEnded && <LiveProgress audit={audit} />}
            {!hasEnded && audit.kind === 'counterfactual' && <CaseTable audit={audit} />}
            {hasEnded && !audit.error && <Report audit={audit} />}
          </Page>
        );
      }}
    </Loaded>
  );
}
