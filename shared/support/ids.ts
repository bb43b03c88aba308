import { randomBytes } from 'node:crypto';

const TIME_DIGITS = 9;

/** Every id made at `time` starts with this, and ids sort by it. */
export const idPrefixAt = (time: number): string => time.toString(36).padStart(TIME_DIGITS, '0');

export const newId = (time: number): string => idPrefixAt(time) + randomBytes(6).toString('hex');

/** A number as a key that sorts in numeric order. */
export const indexKey = (index: number): string => String(index).padStart(9, '0');
