import type { ReactNode } from 'react';
import type { Role } from '../../api/types';
import { words } from '../../format';
import { ROLE_DUTIES } from '../../api/me';
import { Select } from '../../ui/fields';

export function RoleSelect({ initial = 'submitter' }: { initial?: Role }): ReactNode {
  const choices = Object.entries(ROLE_DUTIES).map(
    ([role, duties]) => [role, `${words(role)}: ${duties.toLowerCase()}`] as const,
  );
  return <Select label="Role" name="role" choices={choices} defaultValue={initial} />;
}
