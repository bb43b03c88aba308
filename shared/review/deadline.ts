import { addDays, dayOf } from '../support/dates.js';
import type { SignOff } from './history.js';

/** Regulation B, 12 CFR 1002.9(a)(1). */
const DAYS = { afterApplication: 30, afterCounteroffer: 90 };

/** The day by which an applicant must hear of any decision. */
export const answerDueOn = (completedOn: string): string => addDays(completedOn, DAYS.afterApplication);

export const noticeDueOn = ({ decision, completedOn }: SignOff, finalAt: string): string =>
  decision === 'counteroffer' ? addDays(dayOf(finalAt), DAYS.afterCounteroffer) : answerDueOn(completedOn);
