import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button';
import { Checkbox, Checklist, Input, Select, type Choice } from '../../ui/fields';
import type { ChoiceProps, Filter } from './outcome-choices';

const OPERATORS: Choice[] = [
  ['=', 'is'],
  ['!=', 'is not'],
  ['<', 'is under'],
  ['<=', 'is at most'],
  ['>', 'is over'],
  ['>=', 'is at least'],
];

function Folded({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <details>
      <summary className="text-[13px] font-medium">{title}</summary>
      <div className="mt-3 space-y-3">{children}</div>
    </details>
  );
}

export function FocalPoints({ choices: { filters, by }, set, columns }: ChoiceProps): ReactNode {
  const change = (index: number, changes: Partial<Filter>): void =>
    set({ filters: filters.map((filter, at) => (at === index ? { ...filter, ...changes } : filter)) });
  return (
    <Folded title="Focal points: filters and segments">
      {filters.map(({ column, operator, value }, index) => (
        <div key={index} className="grid items-end gap-2 sm:grid-cols-[2fr_1fr_2fr_auto]">
          <Select
            label={`Filter ${index + 1}: column`}
            choices={[['', 'Choose…'], ...columns]}
            value={column}
            onChange={({ target }) => change(index, { column: target.value })}
          />
          <Select
            label="Test"
            choices={OPERATORS}
            value={operator}
            onChange={({ target }) => change(index, { operator: target.value })}
          />
          <Input
            label="Value"
            placeholder="FHA, VA"
            value={value}
            onChange={({ target }) => change(index, { value: target.value })}
          />
          <Button
            aria-label={`Remove filter ${index + 1}`}
            onClick={() => set({ filters: filters.toSpliced(index, 1) })}
          >
            Remove
          </Button>
        </div>
      ))}
      <Button
        icon={Plus}
        onClick={() => set({ filters: [...filters, { column: '', operator: '=', value: '' }] })}
      >
        Add a filter
      </Button>
      <Checklist
        label="Also test within each"
        hint="Such as each product, branch or loan officer. They are ranked by how much they need a look."
        choices={columns}
        chosen={by}
        onChange={(chosen) => set({ by: chosen })}
      />
    </Folded>
  );
}

/** `columns` are the groups and the segments. */
export function Bands({ choices: { bands }, set, columns }: ChoiceProps): ReactNode {
  return (
    <Folded title="Your own bands">
      {columns.map((column) => (
        <Input
          key={column}
          label={`Bands of ${column} start at`}
          hint="For a column of numbers. With 25, 62: under 25, 25 to under 62, and 62 or over."
          value={bands[column] ?? ''}
          onChange={({ target }) => set({ bands: { ...bands, [column]: target.value } })}
        />
      ))}
    </Folded>
  );
}

export function Redlining({
  choices: { lender, area, tractMinority },
  set,
  columns,
}: ChoiceProps): ReactNode {
  return (
    <Folded title="Redlining">
      <Input
        label="Lender (LEI)"
        hint="In a file of a whole market: this lender's decisions, and its reach into minority tracts against its peers."
        value={lender}
        onChange={({ target }) => set({ lender: target.value })}
      />
      <div className="grid gap-4 sm:grid-cols-2">
        <Select
          label="Areas"
          choices={[['', 'Metropolitan area, or county'], ...columns]}
          value={area}
          onChange={({ target }) => set({ area: target.value })}
        />
        <Select
          label="Minority share of the tract"
          choices={[['', "HMDA's column"], ...columns]}
          value={tractMinority}
          onChange={({ target }) => set({ tractMinority: target.value })}
        />
      </div>
    </Folded>
  );
}

export function FileReview({ choices, set, columns, isHmda }: ChoiceProps & { isHmda: boolean }): ReactNode {
  const checklist = (
    name: 'higherBetter' | 'lowerBetter' | 'same' | 'denialReasons',
    label: string,
    hint?: string,
  ): ReactNode => (
    <Checklist
      {...{ label, hint }}
      choices={columns}
      chosen={choices[name]}
      onChange={(chosen) => set({ [name]: chosen })}
    />
  );
  return (
    <Folded title="Matched files">
      {isHmda && (
        <Checkbox
          label="List files to read"
          hint="With nothing chosen below, by income, credit score and the two ratios."
          checked={choices.listsFiles}
          onChange={({ target }) => set({ listsFiles: target.checked })}
        />
      )}
      {checklist('higherBetter', 'Higher is better')}
      {checklist('lowerBetter', 'Lower is better')}
      {checklist('same', 'Must be the same')}
      {checklist('denialReasons', 'Denial reasons', 'With none, the columns that are named so.')}
      <Select
        label="Column that names each file"
        choices={[['', 'The usual: id, uli, loan_id…'], ...columns]}
        value={choices.id}
        onChange={({ target }) => set({ id: target.value })}
      />
    </Folded>
  );
}
