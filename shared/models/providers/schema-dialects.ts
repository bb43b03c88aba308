import { memoize } from '../../support/memoize.js';
import { isObject, type JsonObject } from '../find-json.js';

const HOLDS_NAMED_SCHEMAS = ['properties', '$defs'];
const HOLDS_SCHEMAS = ['items', 'prefixItems', 'anyOf', 'oneOf', 'allOf', 'additionalProperties'];

/** Rewrites a JSON Schema and each schema inside it. */
function rewrite(schema: JsonObject, change: (node: JsonObject) => JsonObject): JsonObject {
  const visit = (node: unknown): unknown => {
    if (Array.isArray(node)) return node.map(visit);
    return isObject(node) ? rewrite(node, change) : node;
  };
  const members = Object.entries(schema).map(([keyword, value]): [string, unknown] => {
    if (HOLDS_NAMED_SCHEMAS.includes(keyword) && isObject(value)) {
      return [keyword, Object.fromEntries(Object.entries(value).map(([name, node]) => [name, visit(node)]))];
    }
    return [keyword, HOLDS_SCHEMAS.includes(keyword) ? visit(value) : value];
  });
  return change(Object.fromEntries(members));
}

/** Gemini knows no `const`, `pattern` or string lengths. The reader still checks them. */
export const forGemini = (schema: JsonObject): JsonObject =>
  rewrite(schema, ({ const: only, pattern, minLength, maxLength, $schema, ...rest }) =>
    only === undefined ? rest : { ...rest, enum: [only] },
  );

/** OpenAI's strict mode takes only closed objects whose every field is required. */
export const fitsStrictMode = memoize((schema: JsonObject): boolean => {
  let fits = schema.type === 'object';
  rewrite(schema, (node) => {
    const { type, properties, required, additionalProperties, oneOf, allOf } = node;
    const names = Object.keys(isObject(properties) ? properties : {});
    const allRequired = names.every((name) => Array.isArray(required) && required.includes(name));
    if (type === 'object' && (additionalProperties !== false || !allRequired)) fits = false;
    if (oneOf !== undefined || allOf !== undefined) fits = false;
    return node;
  });
  return fits;
});

/** Providers take only these characters in the name of a schema or a tool. */
export const schemaName = (name: string): string => name.replace(/[^\w-]/g, '_').slice(0, 64);
