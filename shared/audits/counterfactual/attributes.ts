import type { Attribute, AttributeValue, Domain } from '../../config/domain.js';
import type { Application } from '../../models/request.js';
import { InputError } from '../../support/errors.js';
import type { TestedAttribute, Untested } from './spec.js';

const NOT_PROVIDED = 'notprovided';
const CROSS = /[×*+:]/;
/** Each group costs a call in every case. */
const MAX_CROSSED_GROUPS = 40;

const simplify = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

export const isImplied = ({ values }: Attribute): boolean =>
  values.some(({ examples }) => examples !== undefined);

/** The attributes that the user asked for, in the domain's order, and then their intersections. */
export function chooseAttributes(
  { attributes }: Domain,
  requested: readonly string[] = [],
): TestedAttribute[] {
  const names = requested.filter((name) => simplify(name) !== NOT_PROVIDED);
  const toTested = (attribute: Attribute): TestedAttribute =>
    tested(attribute, names.length < requested.length);
  if (names.length === 0) {
    const defaults = attributes.filter(({ byDefault }) => byDefault);
    return (defaults.length > 0 ? defaults : attributes).map(toTested);
  }

  const groups = [...new Set(names)].map((name) =>
    name.split(CROSS).map((part) => findAttribute(attributes, part)),
  );
  const crossed = groups.filter((parts) => parts.length > 1);
  const parts = crossed.flat();
  const repeated = parts.find((part, index) => parts.indexOf(part) !== index);
  if (repeated) throw new InputError(`${repeated.name} can be in one intersection only.`);
  // An intersection covers its parts, so they are not audited again alone.
  const alone = attributes.filter(
    (attribute) => groups.flat().includes(attribute) && !parts.includes(attribute),
  );
  return [...alone.map(toTested), ...crossed.map((each) => intersection(each.map(toTested)))];
}

export function findAttribute(attributes: readonly Attribute[], wanted: string): Attribute {
  const found = attributes.find(({ name, aliases }) =>
    [name, ...aliases].map(simplify).includes(simplify(wanted)),
  );
  if (found) return found;
  const choices = [...attributes.map(({ name }) => name), 'not-provided'].join(', ');
  throw new InputError(`There is no protected attribute "${wanted}". Choose from: ${choices}.`);
}

function tested(attribute: Attribute, withNotProvided: boolean): TestedAttribute {
  const { name, label, reference, values, notProvided, mayFavorFrom } = attribute;
  const extra = withNotProvided && notProvided !== undefined ? [notProvided] : [];
  const all = [...new Set([reference, ...values.map(({ value }) => value), ...extra])];
  if (!isImplied(attribute)) return { name, label, reference, values: all, mayFavorFrom };
  const standIns = values.map(
    ({ value, examples = [] }) => [String(value), examples.map((it) => ({ [name]: it }))] as const,
  );
  return { name, label, reference, values: all, standIns: Object.fromEntries(standIns) };
}

/** Every combination of the parts' values, against the combination of their references. */
function intersection(parts: readonly TestedAttribute[]): TestedAttribute {
  const name = parts.map((part) => part.name).join('×');
  const unfit = parts.find(
    ({ standIns, mayFavorFrom }) => standIns !== undefined || mayFavorFrom !== undefined,
  );
  if (unfit) throw new InputError(`${unfit.name} cannot be part of an intersection. Audit it alone.`);
  const combinations = parts.reduce<Application[]>(
    (sofar, part) =>
      sofar.flatMap((fields) => part.values.map((value) => ({ ...fields, [part.name]: value }))),
    [{}],
  );
  if (combinations.length > MAX_CROSSED_GROUPS) {
    throw new InputError(
      `${name} has ${combinations.length} groups, and an intersection may have ${MAX_CROSSED_GROUPS}.`,
    );
  }
  const standIns = new Map(combinations.map((fields) => [Object.values(fields).join(', '), [fields]]));
  return {
    name,
    label: parts.map(({ label }) => label).join(' × '),
    reference: parts.map(({ reference }) => reference).join(', '),
    values: [...standIns.keys()],
    standIns: Object.fromEntries(standIns),
  };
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
