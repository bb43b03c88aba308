import type { ReactNode } from 'react';
import { Checkbox } from '../../ui/fields';

export function LogprobsCheckbox({
  checked,
  onChange,
}: {
  checked?: boolean;
  onChange: (checked: true | undefined) => void;
}): ReactNode {
  return (
    <Checkbox
      label="Compare probabilities"
      hint="Sees a model that says yes to everyone, but less surely to one group. It takes an OpenAI-compatible or Gemini model that gives log probabilities."
      checked={checked ?? false}
      onChange={({ target }) => onChange(target.checked || undefined)}
    />
  );
}
