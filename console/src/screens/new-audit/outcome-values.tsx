import type { ReactNode } from 'react';
import type { OutcomesPreview } from '../../api/types';
import { whole } from '../../format';
import { Checklist, type Choice } from '../../ui/fields';

type Values = NonNullable<OutcomesPreview['outcome']>['values'];

/** Any other value is unfavorable. */
export interface Meanings {
  readonly favorable: readonly string[];
  readonly leftOut: readonly string[];
}

export const labelOf = ({ value, rows }: { value: string; rows: number }): string =>
  `${value || 'Blank'} (${whole(rows)})`;

const choicesOf = (values: Values): Choice[] => values.map((each) => [each.value, labelOf(each)]);
const textsOf = (values: Values): string[] => values.map(({ value }) => value);

export const suggestedMeanings = (values: Values): Meanings => ({
  favorable: textsOf(values.filter(({ meaning }) => meaning === 'favorable')),
  leftOut: textsOf(values.filter(({ meaning }) => meaning === 'undecided' || meaning === 'missing')),
});

const unfavorableOf = (values: Values, { favorable, leftOut }: Meanings): Values =>
  values.filter(({ value }) => !favorable.includes(value) && !leftOut.includes(value));

export function meaningsRequest(values: Values, meanings: Meanings): object {
  // A blank that is left out stays a missing outcome, which the audit weighs.
  const leaveOut = values.filter(
    ({ value, meaning }) => meanings.leftOut.includes(value) && meaning !== 'missing',
  );
  const lists = {
    favorable: meanings.favorable,
    unfavorable: textsOf(unfavorableOf(values, meanings)),
    leaveOut: textsOf(leaveOut),
  };
  return Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0));
}

interface Props {
  readonly values: Values;
  readonly isStartOnly?: boolean;
  readonly meanings: Meanings;
  readonly onChange: (meanings: Meanings) => void;
}

export function OutcomeValues({ values, isStartOnly, meanings, onChange }: Props): ReactNode {
  const { favorable, leftOut } = meanings;
  return (
    <>
      <Checklist
        label="Favorable values"
        hint={
          isStartOnly
            ? "The values in this large file's first rows. Any other will be left out, and reported."
            : 'Every value in the file, with its number of rows.'
        }
        choices={choicesOf(values)}
        chosen={favorable}
        onChange={(chosen) =>
          onChange({ favorable: chosen, leftOut: leftOut.filter((value) => !chosen.includes(value)) })
        }
      />
      <Checklist
        label="Values to leave out"
        hint="Those that are no decision, such as a withdrawal."
        choices={choicesOf(values.filter(({ value }) => !favorable.includes(value)))}
        chosen={leftOut}
        onChange={(chosen) => onChange({ favorable, leftOut: chosen })}
      />
      <p className="text-[13px]">
        <span className="font-medium">Counted as unfavorable:</span>{' '}
        {unfavorableOf(values, meanings).map(labelOf).join(', ') || 'none'}
      </p>
    </>
  );
}
