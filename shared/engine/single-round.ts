import { z } from 'zod';
import type { Planner } from './audit-kind.js';

/** The plan of an audit that runs every item once. */
export const singleRound: Planner<unknown, null, unknown> = {
  state: z.null(),
  next: ({ itemCount }, state) => (state === undefined ? { state: null, size: itemCount } : undefined),
  itemAt: (_subject, _state, position) => position,
};
