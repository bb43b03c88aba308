import type { Domain } from '../../../config/domain.js';
import type { Scalar } from '../../../models/request.js';
import { codesOf } from './document.js';
import type { Layout } from './layout.js';
import type { OwnCases } from './own-cases.js';

function put(target: object, [key = '', ...rest]: string[], value: Scalar): void {
  const place = key === '*' ? '0' : key;
  const inner: unknown = Object.hasOwn(target, place) ? Reflect.get(target, place) : undefined;
  const empty = /^(\*|\d)$/.test(rest[0] ?? '') ? [] : {};
  const next = typeof inner === 'object' && inner !== null ? inner : empty;
  if (rest.length > 0) put(next, rest, value);
  Reflect.set(target, place, rest.length > 0 ? next : value);
}

function middleOf({ fields }: Domain, name: string): number {
  const field = fields.find((it) => it.name === name);
  return field?.type === 'number' && field.range ? Math.round((field.range.worst + field.range.best) / 2) : 1;
}

/** A document with nothing but the places that `cases` lists, for a check that is given no real one. */
export function madeUpDocument({ domain, codes }: OwnCases, layout: Layout): object {
  const document = {};
  const set = (path: string, value: Scalar): void => {
    put(document, path.split('.'), value);
  };
  for (const path of [layout.id ?? [], layout.reference ?? []].flat()) set(path, 'CHECK');
  for (const places of layout.attributes) {
    const { reference = '', values = [] } = domain.attributes.find(({ name }) => name === places.name) ?? {};
    const code = codesOf({ layout, codes }, places).find(({ value }) => value === reference)?.code;
    for (const path of places.at) set(path, code ?? values[0]?.examples?.[0] ?? reference);
    for (const path of places.alsoIn) set(path, '');
  }
  for (const { name, at, scale = 1 } of layout.fields) set(at, middleOf(domain, name) / scale);
  return document;
}
