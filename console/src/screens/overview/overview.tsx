import { FilePlus2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { firstPageOnly, usePaged } from '../../api/paging';
import type { InboxItem } from '../../api/inbox';
import { useRole } from '../../api/me';
import { LinkButton } from '../../ui/button';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { AuditTable } from '../audits/audit-table';
import { InboxTable } from '../inbox/inbox-table';
import { Tiles } from './tiles';

const ROWS = 5;
const MOST_URGENT = 10;

const seeAll = (to: string, label: string): ReactNode => (
  <Link to={to} className="link text-[13px]">
    {label}
  </Link>
);

export function Overview(): ReactNode {
  return (
    <Page
      title="Overview"
      note="What needs attention now."
      actions={
        <LinkButton look="primary" to="/new" icon={FilePlus2}>
          New audit
        </LinkButton>
      }
    >
      <Attention />
      <Card flush title="Recent audits" actions={seeAll('/audits', 'All audits')}>
        <AuditTable isPreview size={ROWS} />
      </Card>
    </Page>
  );
}

function Attention(): ReactNode {
  const isOfficer = useRole('officer');
  const items = usePaged<InboxItem>('/v1/inbox', { size: MOST_URGENT });
  return (
    <>
      {isOfficer && <Tiles />}
      {(isOfficer || items.page.data?.items[0]) && (
        <Card flush title="Most urgent" actions={seeAll('/inbox', 'Open the inbox')}>
          <InboxTable items={firstPageOnly(items)} empty="Nothing needs a person" />
        </Card>
      )}
    </>
  );
}
