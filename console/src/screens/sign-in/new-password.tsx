import type { ReactNode } from 'react';
import { Input } from '../../ui/fields';

export function NewPassword(): ReactNode {
  return (
    <Input
      label="New password"
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={12}
      required
      hint="At least 12 characters. A few unrelated words work well."
    />
  );
}
