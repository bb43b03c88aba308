import { z } from 'zod';

const DAY_MS = 86_400_000;
const QUARTER_HOUR_MS = 900_000;

/** A calendar day, as YYYY-MM-DD. */
export const daySchema = z.iso.date('give a date as YYYY-MM-DD');

export const dayOf = (time: string | number): string => new Date(time).toISOString().slice(0, 10);

const calendars = new Map<string, Intl.DateTimeFormat>();

function calendarOf(timeZone: string): Intl.DateTimeFormat {
  // Sweden writes its dates as YYYY-MM-DD.
  const calendar = calendars.get(timeZone) ?? new Intl.DateTimeFormat('sv-SE', { timeZone });
  calendars.set(timeZone, calendar);
  return calendar;
}

export function isTimeZone(name: string): boolean {
  try {
    return name === 'UTC' || Boolean(calendarOf(name));
  } catch {
    return false;
  }
}

/** The day that a calendar in that zone showed at that moment. */
export const dayIn = (timeZone: string, time: string | number): string =>
  timeZone === 'UTC' ? dayOf(time) : calendarOf(timeZone).format(new Date(time));

/** The first moment of a day in a zone. Every zone is a whole number of quarter hours from UTC. */
export function startOfDay(timeZone: string, day: string): number {
  const midnight = Date.parse(day);
  // Before 1970 nothing was stored, and years may lack their four digits.
  if (midnight <= 0) return 0;
  let time = midnight - DAY_MS;
  while (dayIn(timeZone, time) < day) time += QUARTER_HOUR_MS;
  return time;
}

export const addDays = (day: string, days: number): string => dayOf(Date.parse(day) + days * DAY_MS);

/** A day that the last month lacks runs on into the next, so the period is never short. */
export function addMonths(day: string, months: number): string {
  const date = new Date(day);
  return dayOf(date.setUTCMonth(date.getUTCMonth() + months));
}

/** Both days are included. */
export const periodSchema = z.object({ from: daySchema.optional(), to: daySchema.optional() });
export type Period = z.infer<typeof periodSchema>;

export const isInOrder = ({ from, to }: Period): boolean =>
  from === undefined || to === undefined || from <= to;
