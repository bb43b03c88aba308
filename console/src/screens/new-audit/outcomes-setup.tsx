import type { UseQueryResult } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { path } from '../../api/client';
import { useApi } from '../../api/queries';
import type { OutcomesPreview, UploadColumns } from '../../api/types';
import { Card } from '../../ui/card';
import { Checkbox, Checklist, Select, type Choice } from '../../ui/fields';
import { Loaded, Loading, Problem } from '../../ui/states';
import { AddToPlan } from './add-to-plan';
import { Columns, useColumns } from './columns';
import { Launch, type InputFile } from './launch';
import { limitsRequest, OutcomeThresholds, type Limits } from './outcome-thresholds';
import { labelOf, meaningsRequest, OutcomeValues, suggestedMeanings, type Meanings } from './outcome-values';

const NOTHING_CHOSEN = {
  groups: [] as string[],
  asGroups: {} as Record<string, string[]>,
  outcome: '',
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
  price,
  asGroups,
  higherBetter,
  lowerBetter,
  ...rest
}: typeof NOTHING_CHOSEN): object {
  return {
    ...rest,
    asGroups: Object.fromEntries(Object.entries(asGroups).filter(([, values]) => values.length > 0)),
    ...(outcome && { outcome }),
    ...(price && { price }),
    ...(higherBetter.length + lowerBetter.length > 0 && { matched: { higherBetter, lowerBetter } }),
  };
}

/** It reads the whole file, so the outcome and the groups are asked for apart, and each only when it changes. */
const usePreview = (
  { upload, encoding }: InputFile,
  { outcome = '', groups = '' },
): UseQueryResult<{ outcomes: OutcomesPreview }> =>
  useApi(path`/v1/uploads/${upload}/columns`, {
    query: { kind: 'outcomes', encoding, outcome, groups },
    once: true,
  });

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
  const [chosenMeanings, setMeanings] = useState<Meanings>();
  const [limits, setLimits] = useState<Limits>({});
  const ofOutcome = usePreview(file, { outcome: options.outcome });
  const ofGroups = usePreview(file, { groups: options.groups.join('\n') });
  const { column = options.outcome, values = [] } = ofOutcome.data?.outcomes.outcome ?? {};
  const groupColumns = ofGroups.data?.outcomes.groups ?? [];
  const groups = options.groups.length > 0 ? options.groups : groupColumns.map((group) => group.column);
  const others = names.filter((name) => ![column, options.price, ...groups].includes(name));
  const meanings = chosenMeanings ?? suggestedMeanings(values);
  const isPlainHmda =
    isHmda && column !== '' && !options.outcome && !chosenMeanings && values.every(({ meaning }) => meaning);
  const lacks =
    (ofOutcome.isPending && "Reading the file's values.") ||
    (column === '' && !isHmda && 'Choose the column that holds the decision.') ||
    (ofOutcome.isSuccess && meanings.favorable.length === 0 && 'Choose the favorable values.');
  const request = {
    ...{ kind: 'outcomes', ...file, ...requestFor(options), ...limitsRequest(limits) },
    ...(!isPlainHmda && meaningsRequest(values, meanings)),
  };
  const orNone = (none: string): Choice[] => [['', none], ...names];
  const tick = (name: 'intersections' | 'proxies' | 'alternatives', label: string): ReactNode => (
    <Checkbox
      label={label}
      checked={options[name]}
      onChange={({ target }) => set({ [name]: target.checked })}
    />
  );
  return (
    <Launch request={request} lacks={lacks} callsNoModel otherwise={<AddToPlan request={request} />}>
      <Card title="Settings" note={isHmda && 'This is an HMDA file, so it needs none.'}>
        <div className="grid gap-4 sm:grid-cols-2">
          <Select
            label="Decision column"
            choices={orNone('Choose…')}
            value={column}
            onChange={({ target }) => {
              set({ outcome: target.value });
              setMeanings(undefined);
            }}
          />
          <Select
            label="Price column (optional)"
            choices={orNone('None')}
            value={options.price}
            onChange={({ target }) => set({ price: target.value })}
          />
        </div>
        {ofOutcome.isPending ? <Loading /> : <Problem error={ofOutcome.error} />}
        {values.length > 0 && <OutcomeValues values={values} meanings={meanings} onChange={setMeanings} />}
        <Checklist
          label="Groups to compare"
          hint="With none, every column that looks protected is used."
          choices={[...new Set([...groups.filter((name) => !names.includes(name)), ...names])]}
          chosen={groups}
          onChange={(chosen) => set({ groups: chosen, asGroups: {} })}
        />
        {groupColumns
          .filter(({ unknown }) => unknown.length > 0)
          .map(({ column: name, unknown }) => (
            <Checklist
              key={name}
              label={`Real groups in ${name}`}
              hint="These values are read as unknown. Tick any that names a group, as NA may."
              choices={unknown.map((each) => [each.value, labelOf(each)])}
              chosen={options.asGroups[name] ?? []}
              onChange={(chosen) => set({ asGroups: { ...options.asGroups, [name]: chosen } })}
            />
          ))}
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
        <OutcomeThresholds limits={limits} onChange={setLimits} />
        {tick('intersections', 'Compare intersections, such as race by sex')}
        {tick('proxies', 'Look for proxies')}
        {tick('alternatives', 'Search for less discriminatory alternatives')}
      </Card>
      <Columns file={file} />
    </Launch>
  );
}
