import type { Attribute, AttributeValue, Domain } from '../../../config/domain.js';
import { holdsDocuments, plainPath, type CasesSection } from '../../../config/own-system.js';
import { listedValues } from '../../../domains/case-values.js';
import { caveat, type BlindSpot } from '../../../engine/verdict.js';
import { InputError } from '../../../support/errors.js';
import { listed } from '../../../support/wording.js';
import { nameKey, quoted } from '../../../tables/columns.js';
import { findAttribute, isImplied } from '../attributes.js';
import type { AttributePlaces, Codes, Layout } from './layout.js';

/** A model's `cases` section, checked against a domain. */
export interface OwnCases {
  /** With only the groups that have a code and, for documents, the listed attributes as its defaults. */
  readonly domain: Domain;
  readonly codes?: Codes;
  readonly layout?: Layout;
  readonly unrelated: readonly string[];
  /** Those that the domain audits by default, and that have no place in the documents. */
  readonly unlisted: readonly Attribute[];
  /** By attribute: that some of the domain's groups go untested. */
  readonly untested: ReadonlyMap<string, BlindSpot>;
}

const pathsIn = (given: string | string[] = []): string[] => [given].flat().map(plainPath);

/** A group that the domain lacks is tested too, under the name that it is given. */
function codesFor(attribute: Attribute, values: Readonly<Record<string, AttributeValue>>): Codes[string] {
  const { name, reference, notProvided } = attribute;
  const refuse = (cause: string): InputError => new InputError(`cases.attributes.${name}.values ${cause}.`);
  if (isImplied(attribute))
    throw refuse(`cannot be given, as the audit has its own examples of each ${name}`);
  const declined = notProvided === undefined ? [] : [{ value: notProvided, aliases: ['not provided'] }];
  const find = listedValues([...attribute.values, ...declined]);
  const codes = Object.entries(values).map(([group, code]) => {
    const isNumber = typeof reference === 'number' && Number.isFinite(Number(group));
    return { value: find(group) ?? (isNumber ? Number(group) : group), code };
  });
  if (!codes.some(({ value }) => value === reference)) {
    throw refuse(
      `needs a code for ${quoted(String(reference))}, which the other groups are compared with. Write each group, and then its code`,
    );
  }
  if (codes.every(({ value }) => value === reference || value === notProvided))
    throw refuse('needs a second group');
  return codes;
}

/** Codes become spellings of their groups, so that a file may hold either. */
function withCodes(attribute: Attribute, codes: Codes[string]): Attribute {
  const { notProvided } = attribute;
  const groups = new Set(codes.map(({ value }) => value).filter((value) => value !== notProvided));
  const values = [...groups].map((value) => ({
    value,
    aliases: [
      ...(attribute.values.find((it) => it.value === value)?.aliases ?? []),
      ...codes.filter((it) => it.value === value).map(({ code }) => String(code)),
    ],
  }));
  return {
    ...attribute,
    values,
    notProvided: codes.some(({ value }) => value === notProvided) ? notProvided : undefined,
  };
}

function fieldsOf({ fields = {} }: CasesSection, domain: Domain): Layout['fields'] {
  return Object.entries(fields).map(([given, place]) => {
    const field = domain.fields.find(({ name, aliases }) =>
      [name, ...aliases].map(nameKey).includes(nameKey(given)),
    );
    if (!field) {
      const names = domain.fields.map(({ name }) => name).join(', ');
      throw new InputError(
        `cases.fields has ${quoted(given)}, and the domain has no such field. Choose from: ${names}.`,
      );
    }
    const { at, scale } = typeof place === 'string' ? { at: place, scale: undefined } : place;
    return { name: field.name, at: plainPath(at), scale };
  });
}

export function ownCases(section: CasesSection | undefined, domain: Domain): OwnCases {
  const untested = new Map<string, BlindSpot>();
  if (!section) return { domain, unrelated: [], unlisted: [], untested };
  const codes: Codes = {};
  const coded = new Map<string, Attribute>();
  const places = Object.entries(section.attributes).map(
    ([key, { at = key, values, alsoIn }]): AttributePlaces => {
      const attribute = findAttribute(domain.attributes, key);
      const { name, reference, notProvided } = attribute;
      const own = values ? withCodes(attribute, (codes[name] = codesFor(attribute, values))) : attribute;
      coded.set(name, own);
      const dropped = attribute.values.filter(({ value }) => !own.values.some((it) => it.value === value));
      if (dropped.length > 0) {
        const groups = listed(dropped.map(({ value }) => String(value)));
        untested.set(
          name,
          caveat(
            `${groups} went untested, for want of a code. Add any that the system has to cases.attributes.${name}.values.`,
          ),
        );
      }
      const isInWords = !isImplied(attribute) && typeof reference !== 'number';
      const groups = [
        ...own.values,
        ...(notProvided === undefined ? [] : [{ value: notProvided, aliases: [] }]),
      ];
      return { name, at: pathsIn(at), alsoIn: pathsIn(alsoIn), groups: isInWords ? groups : [] };
    },
  );

  const isDocument = holdsDocuments(section);
  const attributes = domain.attributes.map((it) => ({
    ...(coded.get(it.name) ?? it),
    byDefault: coded.has(it.name) || (it.byDefault && !isDocument),
  }));
  const [[id], [reference]] = [pathsIn(section.id), pathsIn(section.reference)];
  return {
    domain: { ...domain, attributes },
    codes,
    layout: isDocument ? { id, reference, attributes: places, fields: fieldsOf(section, domain) } : undefined,
    unrelated: pathsIn(section.unrelated),
    unlisted: domain.attributes.filter(({ name, byDefault }) => byDefault && !coded.has(name)),
    untested,
  };
}
