import { range } from '../../../support/iterate.js';
import { counted } from '../../../support/wording.js';
import { quoted } from '../../../tables/columns.js';
import { ALL_ORIGINATED } from '../study/outcome.js';
import type { Study } from '../study/study.js';
import { gaugesOf, unitOf } from '../tally/gauges.js';
import type { GroupingTally } from '../tally/schema.js';
import { givesOutcomeAway } from './controls.js';
import type { Column, Frame } from './frame.js';

/** The decision or a price, with the controls that may explain it. */
export interface Response {
  readonly name: string;
  readonly values: readonly number[];
  readonly controls: readonly Column[];
}

export const completeRows = (
  { values, controls }: Omit<Response, 'name'>,
  among: readonly number[],
): number[] =>
  among.filter(
    (row) =>
      !Number.isNaN(values[row]) &&
      controls.every((column) => column.type === 'category' || !Number.isNaN(column.values[row])),
  );

function rowsLeftOut(response: Response, subject: string): string | false {
  const all = range(0, response.values.length);
  const lost = completeRows({ ...response, controls: [] }, all).length - completeRows(response, all).length;
  return lost > 0 && `${subject} leave out ${counted(lost, 'row')} with no number for a control.`;
}

/** Which controls go with which response. The frame's columns are the study's controls. */
export function responsesOf(
  study: Study,
  frame: Frame,
  groupings: readonly GroupingTally[],
): { decision: Response | undefined; prices: Response[]; notes: string[] } {
  const { isProcedure1 } = study.source;
  const forRates = frame.columns.filter((_, index) => study.controls[index]?.isForRatesAlone);
  const general = frame.columns.filter((column) => !forRates.includes(column));
  const revealing = general.filter((column) => givesOutcomeAway(column, frame.favorable));
  const sound = general.filter((column) => !revealing.includes(column));
  const decision =
    study.outcome === ALL_ORIGINATED || general.length === 0
      ? undefined
      : { name: study.outcome.variable.name, values: frame.favorable, controls: sound };

  const prices = gaugesOf({ prices: study.prices.map(({ name }) => name) }).flatMap((gauge, index) => {
    // Points are part of the fees, so holding them equal would hide a gap there.
    const allowed = unitOf(gauge, groupings) === 'amount' ? general : frame.columns;
    const controls = isProcedure1 ? sound : allowed.filter(({ name }) => name !== gauge.column);
    const response = { name: gauge.column, values: frame.prices[index] ?? [], controls };
    return isProcedure1 || controls.length > 0 ? [response] : [];
  });

  const notes = [
    ...revealing.map(({ name }) =>
      isProcedure1 || !prices.some(({ controls }) => controls.some((control) => control.name === name))
        ? `The control ${quoted(name)} was refused: it gives the outcome away (perfect separation).`
        : `The control ${quoted(name)} gives the outcome away (perfect separation), so it was used for prices alone.`,
    ),
    ...forRates.map(
      ({ name }) => `${quoted(name)} is a control for rates alone: never for the decision, or for fees.`,
    ),
    decision !== undefined && rowsLeftOut(decision, 'Adjusted gaps'),
    ...(isProcedure1 ? [] : prices.map((price) => rowsLeftOut(price, `Adjusted gaps in ${price.name}`))),
  ];
  return { decision, prices, notes: notes.filter((note) => note !== false) };
}
