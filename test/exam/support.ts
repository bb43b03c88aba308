import { range } from '../../shared/support/iterate.js';

/** Black applicants get half the approvals. The sexes fare alike, and `desk` has a group of one. */
export const DECISIONS = range(0, 400).map((row) => ({
  race: row % 2 ? 'Black' : 'White',
  sex: row % 4 < 2 ? 'Male' : 'Female',
  desk: row === 0 ? 'b' : 'a',
  decision: Math.floor(row / 4) % 10 < (row % 2 ? 4 : 8) ? 'approve' : 'deny',
}));

export const CSV = [Object.keys(DECISIONS[0]!), ...DECISIONS.map(Object.values)].join('\n');

export const FLAGGED = { name: 'By race', groups: ['race'] };
export const CLEAR = { name: 'By sex', groups: ['sex'] };
export const OPEN = { name: 'By desk', groups: ['desk'] };
export const PLAN = { title: 'Review, 2026', analyses: [CLEAR, FLAGGED] };
