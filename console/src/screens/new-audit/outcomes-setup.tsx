import type { UseQueryResult } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { path } from '../../api/client';
import { useApi } from '../../api/queries';
import type { OutcomesPreview, UploadColumns } from '../../api/types';
import { Card } from '../../ui/card';
import { Checkbox, Checklist, Input, Select, type Choice } from '../../ui/fields';
import { Loaded, Loading, Problem } from '../../ui/states';
import { AddToPlan } from './add-to-plan';
import { Columns, useColumns } from './columns';
import { Launch, type InputFile } from './launch';
import { limitsRequest, OutcomeThresholds, type Limits } from './outcome-thresholds';
import { labelOf, meaningsRequest, OutcomeValues, suggestedMeanings, type Meanings } from './outcome-values';
import { lackIn, NOTHING_CHOSEN, optionsFor, type Basis } from './outcome-choices';
import { Bands, FileReview, FocalPoints, Redlining } from './outcome-scope';

const BASES: Choice[] = [
  ['decision', 'Decisions and prices'],
  ['steering', 'Steering to a costlier product'],
  ['cutoff', 'A score against a cutoff'],
];

/** It reads the whole file, so the outcome and the groups are asked for apart, and each only when it changes. */
const usePreview = (
  { upload, encoding }: InputFile,
  { outcome = '', groups = '' },
): UseQueryResult<{ outcomes: OutcomesPreview & { isStartOnly: boolean } }> =>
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
  const others = names.filter((name) => ![column, ...groups].includes(name));
  const { basis } = options;
  const isSteering = basis === 'steering';
  const meanings = chosenMeanings ?? suggestedMeanings(values);
  const isPlainHmda =
    isHmda && column !== '' && !options.outcome && !chosenMeanings && values.every(({ meaning }) => meaning);
  const lacksDecision =
    (ofOutcome.isPending && "Reading the file's values.") ||
    (column === ''
      ? options.price.length === 0 && 'Choose the column that holds the decision, or a price.'
      : ofOutcome.isSuccess && meanings.favorable.length === 0 && 'Choose the favorable values.');
  const lacks = (basis === 'decision' && lacksDecision) || lackIn(options, groups);
  const request = {
    ...{ kind: 'outcomes', ...file, ...optionsFor(options, groups), ...limitsRequest(limits) },
    ...(basis === 'decision' && !isPlainHmda && meaningsRequest(values, meanings)),
  };
  const parts = { choices: options, set, columns: names };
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
            label="What to test"
            choices={BASES}
            value={basis}
            onChange={({ target }) => {
              set({ basis: target.value as Basis, outcome: '', costlier: [] });
              setMeanings(undefined);
            }}
          />
          {basis === 'cutoff' ? (
            <>
              <Select
                label="Score column"
                choices={orNone('Choose…')}
                value={options.score}
                onChange={({ target }) => set({ score: target.value })}
              />
              <Input
                label="Cutoff"
                hint="This score or more is favorable."
                type="number"
                step="any"
                value={options.cutoff}
                onChange={({ target }) => set({ cutoff: target.value })}
              />
            </>
          ) : (
            <Select
              label={isSteering ? 'Product or channel column' : 'Decision column'}
              choices={orNone('Choose…')}
              value={isSteering ? options.outcome : column}
              onChange={({ target }) => {
                set({ outcome: target.value, costlier: [] });
                setMeanings(undefined);
              }}
            />
          )}
        </div>
        {ofOutcome.isPending ? <Loading /> : <Problem error={ofOutcome.error} />}
        {basis === 'decision' && values.length > 0 && (
          <OutcomeValues
            values={values}
            isStartOnly={ofOutcome.data?.outcomes.isStartOnly}
            meanings={meanings}
            onChange={setMeanings}
          />
        )}
        {isSteering && options.outcome !== '' && (
          <Checklist
            label="The costlier ones"
            choices={values.map((each) => [each.value, labelOf(each)])}
            chosen={options.costlier}
            onChange={(costlier) => set({ costlier })}
          />
        )}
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
        {!isSteering && (
          <Checklist
            label="Prices to compare"
            hint="Such as the rate, points and fees. A file of loans that were all made needs no decision column."
            choices={others}
            chosen={options.price}
            onChange={(price) => set({ price })}
          />
        )}
        <FocalPoints {...parts} />
        <Bands {...parts} columns={[...new Set([...groups, ...options.by])]} />
        <Redlining {...parts} />
        {!isSteering && <FileReview {...parts} columns={others} isHmda={isHmda} />}
        <OutcomeThresholds limits={limits} onChange={setLimits} />
        {tick('intersections', 'Compare intersections, such as race by sex')}
        {tick('proxies', 'Look for proxies')}
        {!isSteering && tick('alternatives', 'Search for less discriminatory alternatives')}
        {!isSteering && options.alternatives && (
          <Input
            label="The share approved may move by, in points"
            hint="Left empty, it is held where it is."
            type="number"
            step="any"
            min={0}
            max={100}
            value={options.approvalChange}
            onChange={({ target }) => set({ approvalChange: target.value })}
          />
        )}
      </Card>
      <Columns file={file} />
    </Launch>
  );
}
