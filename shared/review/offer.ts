import { z } from 'zod';
import { InputError } from '../support/errors.js';
import { canonicalJson } from '../support/hash.js';
import type { CaseFile } from './case-file.js';
import type { FinalDecision } from './history.js';
import { offerSchema, type Offer } from './notice-record.js';

const { amount, rate, terms } = offerSchema.shape;

/** In a correction, a term that is left out stays as it was, and `null` withdraws it. */
export const offerChangeSchema = z.strictObject({
  amount: amount.nullable(),
  rate: rate.nullable(),
  terms: terms.nullable(),
});

export const isSameOffer = (a: Offer = {}, b: Offer = {}): boolean => canonicalJson(a) === canonicalJson(b);

/** A draft that approves less than was asked for is itself a counteroffer. */
export function draftedOffer({ result: { draft, application } }: CaseFile): Offer | undefined {
  const asked = application.loanAmount;
  if (draft.decision !== 'approve' || draft.amount === null || typeof asked !== 'number') return undefined;
  return draft.amount > 0 && draft.amount < asked
    ? { amount: draft.amount, rate: draft.rate ?? undefined }
    : undefined;
}

export function offerFor(
  { decision, offer: change }: { decision: FinalDecision; offer?: z.infer<typeof offerChangeSchema> },
  file: CaseFile,
  earlier: Offer | undefined,
): Offer | undefined {
  if (decision !== 'counteroffer') {
    if (change) throw new InputError('Only a counteroffer has an amount, a rate or terms.');
    return undefined;
  }
  const given = Object.entries(change ?? earlier ?? draftedOffer(file) ?? {}) as [string, unknown][];
  const merged = { ...earlier, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) };
  const made = offerSchema.safeParse(
    Object.fromEntries(Object.entries<unknown>(merged).filter(([, value]) => value !== null)),
  );
  if (!made.success) throw new InputError('A counteroffer needs an amount, a rate or other terms.');
  return made.data;
}
