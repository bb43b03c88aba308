import { Suspense, type ReactNode } from 'react';
import { useParams } from 'react-router';
import { isMoving, standingOf } from '../../api/audits';
import { path } from '../../api/client';
import { useApi } from '../../api/queries';
import type { Audit } from '../../api/types';
import { moment } from '../../format';
import { CopyLink } from '../../ui/action-button';
import { ExampleBadge, Status } from '../../ui/badge';
import { Page } from '../../ui/page';
import { Callout, Loaded, Loading } from '../../ui/states';
import { Downloads } from './downloads';
import { kindNamed, kindTitle } from './kinds';
import { LiveProgress } from './live-progress';
import { Report } from './report';

export function AuditPage(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Loaded from={useApi<Audit>(path`/v1/audits/${id}`, { pollWhile: isMoving })}>
      {(audit) => {
        const hasEnded = audit.status === 'done' || audit.status === 'cancelled';
        const { Results, hasLiveResults } = kindNamed(audit.kind) ?? {};
        const results = Results && (
          <Suspense fallback={<Loading />}>
            <Results audit={audit} />
          </Suspense>
        );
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
            note={[kindTitle(audit.kind), ...audit.models, moment(audit.createdAt)].join(' · ')}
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
            {!hasEnded && hasLiveResults && results}
            {hasEnded && !audit.error && <Report audit={audit}>{results}</Report>}
          </Page>
        );
      }}
    </Loaded>
  );
}
