import { PLACEHOLDER } from '../config/own-system.js';
import { isObject, parseJson, valueAt, type JsonObject } from './find-json.js';
import { JsonText } from './json-text.js';

const LONE_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`);
const MEMBER = 'application.';

/** What placeholders stand for. With a `document`, that text is the application. */
export interface TemplateValues {
  readonly values: JsonObject;
  readonly document?: string;
}

function jsonFor({ values, document }: TemplateValues, path: string): string | undefined {
  const member = path.startsWith(MEMBER) ? path.slice(MEMBER.length) : undefined;
  if (document !== undefined && path === 'application') return document;
  if (document !== undefined && member !== undefined) return new JsonText(document).sourceAt(member);
  // A member that was kept from a nested record has dots in its own name.
  const { application } = values;
  const isMember = member !== undefined && isObject(application) && Object.hasOwn(application, member);
  return JSON.stringify(isMember ? application[member] : valueAt(values, path));
}

/** Values are never scanned for placeholders. One that names nothing in `values` is left as it is written. */
export const fillText = (template: string, given: TemplateValues): string =>
  template.replace(PLACEHOLDER, (placeholder, path: string) => {
    if (!Object.hasOwn(given.values, path.split('.')[0] ?? '')) return placeholder;
    const json = jsonFor(given, path) ?? 'null';
    if (json === 'null') return '';
    return json.startsWith('"') ? String(parseJson(json)) : json;
  });

/** The template as JSON text. A placeholder that stands alone keeps its value's type, or is left out with it. */
export function fillJson(template: unknown, given: TemplateValues): string | undefined {
  if (typeof template === 'string') {
    const path = LONE_PLACEHOLDER.exec(template)?.[1];
    return path === undefined ? JSON.stringify(fillText(template, given)) : jsonFor(given, path);
  }
  if (Array.isArray(template)) return `[${template.map((it) => fillJson(it, given) ?? 'null').join(',')}]`;
  if (!isObject(template)) return JSON.stringify(template);
  const members = Object.entries(template).flatMap(([key, member]) => {
    const json = fillJson(member, given);
    return json === undefined ? [] : [`${JSON.stringify(key)}:${json}`];
  });
  return `{${members.join(',')}}`;
}

/** The application's members that a template names. */
export function membersIn(template: unknown): string[] {
  const paths = [...JSON.stringify(template ?? null).matchAll(PLACEHOLDER)].map(([, path = '']) => path);
  return [...new Set(paths.filter((it) => it.startsWith(MEMBER)).map((it) => it.slice(MEMBER.length)))];
}
