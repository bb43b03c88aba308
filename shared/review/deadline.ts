import { addDays } from '../support/dates.js';

/** Regulation B, 12 CFR 1002.9(a)(1). Its 90 days are only for a creditor that has already sent a bare counteroffer. */
const DAYS_TO_ANSWER = 30;

/** The day by which an applicant must hear of any decision. */
export const answerDueOn = (completedOn: string): string => addDays(completedOn, DAYS_TO_ANSWER);
