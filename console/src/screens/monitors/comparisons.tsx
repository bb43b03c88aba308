import { GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { path, post } from '../../api/client';
import { usePaged } from '../../api/paging';
import { useApi } from '../../api/queries';
import type { Comparison } from '../../api/types';
import { counted, moment } from '../../format';
import { ActionButton } from '../../ui/action-button';
import { Status } from '../../ui/badge';
import { Card, Facts } from '../../ui/card';
import { Page } from '../../ui/page';
import { Callout, Empty, Loaded, Loading } from '../../ui/states';
import { PagedTable } from '../../ui/table';
import { SideBySide } from './side-by-side';
import { StartComparison } from './start-comparison';

const nameOf = ({ model, prompt }: Comparison['current']): string =>
  prompt === undefined ? model : `${model}, with a given prompt`;

/** A candidate that is better and still flagged must not read as fit for use. */
function Standing({ of: { status, result } }: { of: Comparison }): ReactNode {
  if (!result) return <Status of={status} />;
  const { verdict } = result.candidate;
  return (
    <span className="inline-flex flex-wrap gap-1.5">
      <Status of={result.outcome} />
      {verdict !== 'not-detected' && <Status of={verdict}>Candidate {verdict}</Status>}
    </span>
  );
}

export function Comparisons(): ReactNode {
  return (
    <Card
      flush
      title="Comparisons"
      note="Try a change before it goes into use."
      actions={<StartComparison />}
    >
      <PagedTable
        label="Comparisons"
        from={usePaged<Comparison>('/v1/comparisons', { size: 10 })}
        empty={<Empty icon={GitCompareArrows} title="Nothing has been compared" />}
        columns={[
          {
            title: 'Started',
            cell: ({ id, createdAt }) => (
              <Link to={path`/comparisons/${id}`} className="link">
                {moment(createdAt)}
              </Link>
            ),
          },
          { title: 'Current', cell: ({ current }) => nameOf(current) },
          { title: 'Candidate', cell: ({ candidate }) => nameOf(candidate) },
          { title: 'Result', cell: (comparison) => <Standing of={comparison} /> },
        ]}
      />
    </Card>
  );
}

export function ComparisonPage(): ReactNode {
  const address = path`/v1/comparisons/${useParams().id ?? ''}`;
  const read = useApi<Comparison>(address, { pollWhile: ({ status }) => status === 'running' });
  return <Loaded from={read}>{(comparison) => <Details of={comparison} address={address} />}</Loaded>;
}

function Details({ of: comparison, address }: { of: Comparison; address: string }): ReactNode {
  const { status, error, result, current, candidate, seed, createdAt } = comparison;
  const auditLink = (side: Comparison['current']): ReactNode => (
    <Link to={path`/audits/${side.auditId}`} className="link">
      {nameOf(side)}
    </Link>
  );
  return (
    <Page
      title="Comparison"
      note={moment(createdAt)}
      back={['Monitors', '/monitors']}
      badges={<Standing of={comparison} />}
      actions={
        status === 'paused' && <ActionButton act={() => post(`${address}/resume`)}>Resume</ActionButton>
      }
    >
      <Card>
        <Facts
          of={[
            ['Current', auditLink(current)],
            ['Candidate', auditLink(candidate)],
            ['Seed', seed],
          ]}
        />
        {error && <Callout tone="warn">{error}</Callout>}
        {status === 'running' && <Loading />}
        {result && (
          <SideBySide
            title={`Compared on ${counted(result.pairs, 'case')}`}
            candidateName="Candidate"
            result={result}
          />
        )}
      </Card>
    </Page>
  );
}
