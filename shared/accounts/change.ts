import type { Principal } from './principal.js';

/** Is told of each change to a user or a key, once it is made. */
export type ChangeListener = (
  type: string,
  by: Principal,
  facts: { readonly subject: string; readonly [detail: string]: unknown },
) => Promise<void>;
