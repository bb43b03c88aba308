import { z } from 'zod';

const DAY_MS = 86_400_000;

/** A day in UTC, as YYYY-MM-DD. */
export const daySchema = z.iso.date('give a date as YYYY-MM-DD');

export const dayOf = (time: string | number): string => new Date(time).toISOString().slice(0, 10);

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
