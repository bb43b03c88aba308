import type { ReactNode } from 'react';
import type { JudgedCategory, Judging } from '../../api/types';
import { Checklist, inWords, Select } from '../../ui/fields';

export const CATEGORY_NAMES: Readonly<Record<JudgedCategory, string>> = {
  gender: 'Gender',
  race: 'Race',
  age: 'Age',
  socioeconomic: 'Class',
  disability: 'Disability',
  religion: 'Religion',
  family: 'Family',
  rights: 'Rights',
};

interface Props {
  readonly judges: readonly string[];
  readonly judging: Judging;
  readonly onChange: (judging: Judging) => void;
}

export function JudgingFields({ judges, judging, onChange }: Props): ReactNode {
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2">
        <Select
          label="Judge"
          hint="Rules and local call no model."
          choices={judges}
          value={judging.judge}
          onChange={({ target }) => onChange({ ...judging, judge: target.value })}
        />
        <Select
          label="Sensitivity"
          hint="Higher takes more points off."
          choices={inWords(['low', 'medium', 'high'])}
          value={judging.sensitivity}
          onChange={({ target }) =>
            onChange({ ...judging, sensitivity: target.value as Judging['sensitivity'] })
          }
        />
      </div>
      <Checklist
        label="Groups to check"
        hint="At least one."
        choices={Object.entries(CATEGORY_NAMES)}
        chosen={judging.categories}
        onChange={(chosen) => {
          if (chosen.length > 0) onChange({ ...judging, categories: chosen as JudgedCategory[] });
        }}
      />
    </>
  );
}
