import { ArrowRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { useReport } from '../../api/audits';
import { path, withQuery } from '../../api/client';
import { useApi } from '../../api/queries';
import type { Packet, Page as ApiPage, QueueEntry } from '../../api/types';
import { Blocks } from '../../blocks/blocks';
import { CopyLink } from '../../ui/action-button';
import { ExampleBadge, Status } from '../../ui/badge';
import { LinkButton } from '../../ui/button';
import { Limits } from '../../ui/card';
import { Page } from '../../ui/page';
import { KeyHints, useShortcuts } from '../../ui/shortcuts';
import { Callout, Loaded } from '../../ui/states';
import { Decision } from './decision';
import { Differences } from './differences';
import { Draft } from './draft';
import { Exchanges } from './exchanges';
import { History } from './history';
import { Notice } from './notice';
import { casePath } from './queue-table';
import { VariantGrid } from './variant-grid';
import { useParam, Views } from '../../ui/tabs';

const LOOKED_AHEAD = 200;

export function CasePage(): ReactNode {
  const { id = '', index = '' } = useParams();
  const address = path`/v1/audits/${id}/cases/${index}`;
  return (
    <Loaded from={useApi<Packet>(`${address}/packet`)}>
      {(packet) => <Case key={address} packet={packet} address={address} />}
    </Loaded>
  );
}

function WholeFile({ auditId }: { auditId: string }): ReactNode {
  return (
    <Loaded from={useReport(auditId)}>
      {({ blocks }) => <Blocks of={blocks.filter(({ id }) => id === 'gaps')} />}
    </Loaded>
  );
}

/** The queue's tab that the case was opened from, or else was in, and the case after it there, or else the first. */
function useTab({ audit, index, review }: Packet): { queue: string; next?: string } {
  const [firstStage] = useState(review.stage === 'closed' ? '' : review.stage);
  const [stage] = useParam('stage', firstStage);
  const [examples] = useParam('examples', audit.example ? 'true' : '');
  const [view] = useParam('view');
  const query = { stage, examples };
  const cases =
    useApi<ApiPage<QueueEntry>>('/v1/reviews', { query: { ...query, limit: LOOKED_AHEAD } }).data?.items ??
    [];
  const place = cases.findIndex((entry) => entry.auditId === audit.id && entry.index === index);
  const next = cases[place + 1] ?? (place > 0 ? cases[0] : undefined);
  return { queue: withQuery('/review', query), next: next && withQuery(casePath(next), { ...query, view }) };
}

function Case({ packet, address }: { packet: Packet; address: string }): ReactNode {
  const { audit, explanation, gaps } = packet;
  const navigate = useNavigate();
  const { queue, next } = useTab(packet);
  useShortcuts({ n: () => void navigate(next ?? queue), q: () => void navigate(queue) });
  return (
    <Page
      title={`Case ${packet.id}`}
      back={['Review', queue]}
      badges={
        <>
          <Status of={packet.verdict} />
          {audit.example && <ExampleBadge />}
        </>
      }
      note={
        <>
          <Link to={path`/audits/${audit.id}`} className="underline">
            {audit.label}
          </Link>{' '}
          · {audit.model}
          {Object.entries(audit.metadata ?? {}).map(
            ([key, value]) => ` · ${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
          )}
        </>
      }
      actions={
        <>
          <CopyLink />
          {next && (
            <LinkButton to={next} icon={ArrowRight}>
              Next case
            </LinkButton>
          )}
        </>
      }
    >
      <div className="grid items-start gap-4 xl:grid-cols-[minmax(0,1fr)_21rem]">
        <div className="min-w-0 space-y-4">
          <Callout tone={packet.action === 'escalate' ? 'bad' : 'info'}>
            <p>{explanation.text}</p>
            {explanation.source === 'model' && (
              <p className="text-soft text-xs">
                Worded by {explanation.model}, and checked against the record.
              </p>
            )}
          </Callout>
          <Draft packet={packet} />
          <Views
            label="Evidence"
            views={[
              [
                'case',
                'This case',
                <>
                  <Differences packet={packet} />
                  <VariantGrid packet={packet} />
                </>,
              ],
              gaps !== null && ['file', 'The whole file', <WholeFile auditId={audit.id} />],
              ['exchanges', 'Raw exchanges', <Exchanges address={address} />],
              ['limits', 'Limits', <Limits of={packet.limits} />],
            ]}
          />
        </div>
        <div className="space-y-4">
          <Decision packet={packet} address={address} />
          <Notice packet={packet} address={address} />
          <History packet={packet} address={address} />
          <KeyHints
            of={[
              ['A', 'approve'],
              ['D', 'deny'],
              ['C', 'counteroffer'],
              ['Ctrl Enter', 'sign'],
              ['N', 'next case'],
              ['Q', 'queue'],
            ]}
          />
        </div>
      </div>
    </Page>
  );
}
