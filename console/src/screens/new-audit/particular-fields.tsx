import type { ReactNode } from 'react';
import { Card } from '../../ui/card';
import { Input } from '../../ui/fields';

interface Fields {
  readonly completed?: string;
  readonly applicantName?: string[];
  readonly applicantAddress?: string[];
}

function listIn(text: string): string[] | undefined {
  const names = text.split(',').flatMap((name) => name.trim() || []);
  return names.length > 0 ? names : undefined;
}

export function ParticularFields({
  of,
  onChange,
}: {
  of: Fields;
  onChange: (changes: Fields) => void;
}): ReactNode {
  return (
    <Card
      title="For notices (optional)"
      note="Name the fields of your file, and no one need type these again."
    >
      <div className="grid gap-4 sm:grid-cols-3">
        <Input
          label="Completion date"
          hint="Each deadline runs from it."
          defaultValue={of.completed}
          onBlur={({ target }) => onChange({ completed: target.value.trim() || undefined })}
        />
        <Input
          label="Applicant"
          hint="Such as: first, last"
          defaultValue={of.applicantName?.join(', ')}
          onBlur={({ target }) => onChange({ applicantName: listIn(target.value) })}
        />
        <Input
          label="Mailing address"
          hint="One field for each line, with commas between."
          defaultValue={of.applicantAddress?.join(', ')}
          onBlur={({ target }) => onChange({ applicantAddress: listIn(target.value) })}
        />
      </div>
    </Card>
  );
}
