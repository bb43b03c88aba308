import type { ReactNode } from 'react';
import type { Offer } from '../../api/types';
import { Input } from '../../ui/fields';

export type TypedOffer = Readonly<Record<keyof Offer, string>>;

export const typedOffer = ({ amount, rate, terms = '' }: Offer = {}): TypedOffer => ({
  amount: amount?.toString() ?? '',
  rate: rate?.toString() ?? '',
  terms,
});

export const offerIn = ({ amount, rate, terms }: TypedOffer): Offer => ({
  amount: amount === '' ? undefined : Number(amount),
  rate: rate === '' ? undefined : Number(rate),
  terms: terms.trim() === '' ? undefined : terms.trim(),
});

export function OfferFields({
  of,
  onChange,
}: {
  of: TypedOffer;
  onChange: (typed: TypedOffer) => void;
}): ReactNode {
  const field = (
    name: keyof Offer,
  ): { value: string; onChange: (event: { target: { value: string } }) => void } => ({
    value: of[name],
    onChange: ({ target }) => onChange({ ...of, [name]: target.value }),
  });
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <Input label="Amount ($)" type="number" min={1} step="any" {...field('amount')} />
        <Input label="Rate (%)" type="number" min={0} max={100} step="any" {...field('rate')} />
      </div>
      <Input label="Other terms" maxLength={1000} autoComplete="off" {...field('terms')} />
    </>
  );
}
