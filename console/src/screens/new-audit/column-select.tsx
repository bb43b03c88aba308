import type { ReactNode } from 'react';
import { Select } from '../../ui/fields';

interface Props {
  readonly label: string;
  readonly hint?: string;
  /** What it means to choose no column. */
  readonly unset: string;
  readonly names: readonly string[];
  readonly value: string | undefined;
  readonly onChange: (name: string | undefined) => void;
}

export function ColumnSelect({ unset, names, value = '', onChange, ...labels }: Props): ReactNode {
  return (
    <Select
      {...labels}
      choices={[['', unset], ...names]}
      value={value}
      onChange={({ target }) => onChange(target.value || undefined)}
    />
  );
}
