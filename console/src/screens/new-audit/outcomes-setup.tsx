import { useState, type ReactNode } from 'react';
import type { UploadColumns } from '../../api/types';
import { Card } from '../../ui/card';
import { Checkbox, Checklist, Select, type Choice } from '../../ui/fields';
import { Loaded } from '../../ui/states';
import { Columns, useColumns } from './columns';
import { Launch, type InputFile } from './launch';

const NOTHING_CHOSEN = {
  groups: [] as string[],
  outcome: '',
  favorable: [] as string[],
  price: '',
  controls: [] as string[],
  higherBetter: [] as string[],
  lowerBetter: [] as string[],
  intersections: false,
  proxies: false,
  alternatives: false,
};

function requestFor({
  outcome,
  favorable,
  price,
  higherBetter,
  lowerBetter,
  ...rest
}: typeof NOTHING_CHOSEN): object {
  return {
    ...rest,
    ...(outcome && { outcome, favorable }),
    ...(price && { price }),
    ...(higherBetter.length + lowerBetter.length > 0 && { matched: { higherBetter, lowerBetter } }),
  };
}

export function OutcomesSetup(file: InputFile): ReactNode {
  return <Loaded from={useColumns(file)}>{(table) => <Settings file={file} table={table} />}</Loaded>;
}

function Settings({
  file,
  table: { columns, isHmda },
}: {
  file: InputFile;
  table: UploadColumns;
}): ReactNode {
  const [options, setOptions] = useState(NOTHING_CHOSEN);
  const set = (changes: Partial<typeof options>): void => setOptions({ ...options, ...changes });
  const names = columns.map(({ name }) => name);
  const others = names.filter((name) => ![options.outcome, options.price, ...options.groups].includes(name));
  const outcome = columns.find(({ name }) => name === options.outcome);
  const lacks = outcome
    ? options.favorable.length === 0 && 'Choose the favorable values.'
    : !isHmda && 'Choose the column that holds the decision.';
  const orNone = (none: string): Choice[] => [['', none], ...names];
  const tick = (name: 'intersections' | 'proxies' | 'alternatives', label: string): ReactNode => (
    <Checkbox
      label={label}
      checked={options[name]}
      onChange={({ target }) => set({ [name]: target.checked })}
    />
  );
  return (
    <Launch request={{ kind: 'outcomes', ...file, ...requestFor(options) }} lacks={lacks} callsNoModel>
      <Card title="Settings" note={isHmda && 'This is an HMDA file, so it needs none.'}>
        <div className="grid gap-4 sm:grid-cols-2">
          <Select
            label="Decision column"
            choices={orNone(isHmda ? 'Action taken' : 'Choose…')}
            value={options.outcome}
            onChange={({ target }) => set({ outcome: target.value, favorable: [] })}
          />
          <Select
            label="Price column (optional)"
            choices={orNone('None')}
            value={options.price}
            onChange={({ target }) => set({ price: target.value })}
          />
        </div>
        {outcome && (
          <Checklist
            label="Favorable values"
            hint="From the first rows."
            choices={outcome.values}
            chosen={options.favorable}
            onChange={(favorable) => set({ favorable })}
          />
        )}
        <Checklist
          label="Groups to compare"
          hint="With none, those for race, ethnicity, sex and age are used."
          choices={names}
          chosen={options.groups}
          onChange={(groups) => set({ groups })}
        />
        <Checklist
          label="Legitimate factors to control for"
          choices={others}
          chosen={options.controls}
          onChange={(controls) => set({ controls })}
        />
        <details>
          <summary className="text-[13px] font-medium">Matched files</summary>
          <div className="mt-3 space-y-3">
            <Checklist
              label="Higher is better"
              choices={others}
              chosen={options.higherBetter}
              onChange={(higherBetter) => set({ higherBetter })}
            />
            <Checklist
              label="Lower is better"
              choices={others}
              chosen={options.lowerBetter}
              onChange={(lowerBetter) => set({ lowerBetter })}
            />
          </div>
        </details>
        {tick('intersections', 'Compare intersections, such as race by sex')}
        {tick('proxies', 'Look for proxies')}
        {tick('alternatives', 'Search for less discriminatory alternatives')}
      </Card>
      <Columns file={file} />
    </Launch>
  );
}
