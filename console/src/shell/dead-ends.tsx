import { Compass, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, LinkButton } from '../ui/button';
import { Page } from '../ui/page';
import { Empty } from '../ui/states';

export function NoSuchPage(): ReactNode {
  return (
    <Page title="Page not found">
      <Empty
        icon={Compass}
        title="There is nothing at this address"
        action={<LinkButton to="/">Go to the overview</LinkButton>}
      >
        The link may have been cut short.
      </Empty>
    </Page>
  );
}

export function Crashed(): ReactNode {
  return (
    <Page title="Something went wrong">
      <Empty
        icon={TriangleAlert}
        title="This page could not be shown"
        action={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        The console may have been updated since you opened it. Nothing that was saved is lost.
      </Empty>
    </Page>
  );
}
