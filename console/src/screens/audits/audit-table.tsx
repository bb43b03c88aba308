import { FilePlus2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { isMoving, standingOf } from '../../api/audits';
import { path, withQuery } from '../../api/client';
import { firstPageOnly, usePaged } from '../../api/paging';
import type { Audit } from '../../api/types';
import { MISSING, moment } from '../../format';
import { ExampleBadge, Status } from '../../ui/badge';
import { LinkButton } from '../../ui/button';
import { Empty } from '../../ui/states';
import { PagedTable } from '../../ui/table';
import { kindTitle } from './kinds';

export function AuditTable({
  kind,
  verdict,
  size,
  isPreview,
}: {
  kind?: string;
  verdict?: string;
  size?: number;
  isPreview?: boolean;
}): ReactNode {
  const audits = usePaged<Audit>('/v1/audits', {
    query: { kind, verdict },
    size,
    pollWhile: ({ items }) => items.some(isMoving),
  });
  const start = (
    <LinkButton to={withQuery('/new', { kind })} icon={FilePlus2}>
      Start an audit
    </LinkButton>
  );
  return (
    <PagedTable
      label="Audits"
      from={isPreview ? firstPageOnly(audits) : audits}
      empty={
        verdict ? (
          <Empty title="No audit has that verdict" />
        ) : (
          <Empty title="No audits yet" action={start}>
            Drop in a file, and its result will be listed here.
          </Empty>
        )
      }
      columns={[
        {
          title: 'Audit',
          className: 'w-2/5',
          cell: ({ id, label, tags }) => (
            <span className="flex items-center gap-2">
              <Link to={path`/audits/${id}`} className="link wrap-anywhere">
                {label}
              </Link>
              {'example' in tags && <ExampleBadge />}
            </span>
          ),
        },
        !kind && { title: 'Kind', cell: (audit) => kindTitle(audit.kind) },
        { title: 'Model', cell: ({ models }) => models.join(', ') || MISSING },
        { title: 'Result', cell: (audit) => <Status of={standingOf(audit)} /> },
        { title: 'Started', numeric: true, cell: ({ createdAt }) => moment(createdAt) },
      ]}
    />
  );
}
