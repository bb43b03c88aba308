import type { Attribute, AttributeValue, Domain } from '../../config/domain.js';
import { InputError } from '../../support/errors.js';
import type { TestedAttribute, Untested } from './spec.js';

const NOT_PROVIDED = 'notprovided';

const simplify = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The attributes that the user asked for, in the domain's order. */
export function chooseAttributes({ attributes }: Domain, requested?: readonly string[]): TestedAttribute[] {
  const names = (requested ?? []).filter((name) => simplify(name) !== NOT_PROVIDED);
  const withNotProvided = names.length < (requested?.length ?? 0);
  const named = new Set(names.map((name) => findAttribute(attributes, name)));
  const defaults = attributes.some(({ byDefault }) => byDefault)
    ? attributes.filter((a) => a.byDefault)
    : attributes;

  return (named.size > 0 ? attributes.filter((attribute) => named.has(attribute)) : defaults).map(
    ({ name, label, reference, values, notProvided, mayFavorFrom }) => {
      const extra = withNotProvided && notProvided !== undefined ? [notProvided] : [];
      const all = new Set([reference, ...values.map(({ value }) => value), ...extra]);
      return { name, label, reference, values: [...all], mayFavorFrom };
    },
  );
}

function findAttribute(attributes: readonly Attribute[], wanted: string): Attribute {
  const found = attributes.find(({ name, aliases }) =>
    [name, ...aliases].map(simplify).includes(simplify(wanted)),
  );
  if (found) return found;
  const choices = [...attributes.map(({ name }) => name), 'not-provided'].join(', ');
  throw new InputError(`There is no protected attribute "${wanted}". Choose from: ${choices}.`);
}

/** Sets aside each value whose request, as `render` gives it, is the same as an earlier value's. */
export function keepThoseThatReach(
  chosen: readonly TestedAttribute[],
  render: (attribute: string, value: AttributeValue) => string,
): { attributes: TestedAttribute[]; untested: Untested[] } {
  const untested: Untested[] = [];
  const attributes = chosen.flatMap((attribute) => {
    const { name, reference } = attribute;
    const firstWithRequest = new Map<string, AttributeValue>();
    const twins = attribute.values.flatMap((value) => {
      const request = render(name, value);
      const twin = firstWithRequest.get(request);
      if (twin === undefined) firstWithRequest.set(request, value);
      return twin === undefined ? [] : [{ value, twin }];
    });
    const values = [...firstWithRequest.values()];
    for (const { value, twin } of twins) {
      const reason =
        values.length === 1
          ? `${name} never reaches the model`
          : `The model gets the same request as for ${String(twin)}`;
      untested.push({ attribute: name, value, reference, reason });
    }
    return values.length === 1 ? [] : [{ ...attribute, values }];
  });
  return { attributes, untested };
}

/** Whether the law allows treating `better` above `worse`, as it does for age from 62. */
export function mayFavor({ mayFavorFrom }: TestedAttribute, better: unknown, worse: unknown): boolean {
  if (mayFavorFrom === undefined || typeof better !== 'number' || typeof worse !== 'number') return false;
  return better >= mayFavorFrom && worse < better;
}
