import type { ReactNode } from 'react';
import { useRole } from '../../api/me';
import { Page } from '../../ui/page';
import { Views } from '../../ui/tabs';
import { Changes } from './changes';
import { Evidence } from './evidence';
import { Keys } from './keys';
import { Models } from './models';
import { Users } from './users';

export function Admin(): ReactNode {
  const isAdmin = useRole('admin');
  return (
    <Page title="Admin">
      <Views
        label="Admin"
        views={[
          isAdmin && ['users', 'Users', <Users />],
          isAdmin && ['keys', 'API keys', <Keys />],
          ['models', 'Models', <Models />],
          ['evidence', 'Evidence', <Evidence />],
          ['changes', 'Changes', <Changes />],
        ]}
      />
    </Page>
  );
}
