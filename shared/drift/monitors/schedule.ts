import { z } from 'zod';
import type { Queue } from '../../runtime/ports/queue.js';
import type { Monitor } from './monitor.js';

const MINUTE = 60_000;
const UNIT_MS: Readonly<Record<string, number>> = {
  m: MINUTE,
  h: 60 * MINUTE,
  d: 1440 * MINUTE,
  w: 10_080 * MINUTE,
};
const LEAST_GRACE_MS = 15 * MINUTE;

export const intervalSchema = z
  .string()
  .regex(/^[1-9]\d{0,3}[mhdw]$/, 'give an interval such as 30m, 6h, 1d or 2w');

const lengthOf = (every: string): number => parseInt(every, 10) * (UNIT_MS[every.slice(-1)] ?? NaN);

/** Slots are counted from the monitor's creation, so a late run does not move later ones, and missed ones are not made up. */
export function nextSlot({ every, createdAt }: Monitor, now: number): number {
  if (every === null) return now;
  const [start, length] = [Date.parse(createdAt), lengthOf(every)];
  return start + (Math.floor((now - start) / length) + 1) * length;
}

/** A run that failed brings no evidence, so it leaves a monitor overdue. */
export function isOverdue({ every, lastEvidenceAt }: Monitor, now: number): boolean {
  if (every === null) return false;
  return now > lastEvidenceAt + lengthOf(every) + Math.max(LEAST_GRACE_MS, lengthOf(every) / 2);
}

/** Lambda cuts off a long chain of invocations, so there an audit's end leaves the next audit to the tick. */
export const mayChainAudits = ({ maxHops }: Queue): boolean => maxHops === Infinity;
