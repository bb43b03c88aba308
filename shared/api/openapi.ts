import { z } from 'zod';
import { PROBLEM_TYPE, problemSchema } from './problem.js';
import type { Route } from './route.js';

type JsonSchema = z.core.JSONSchema.BaseSchema;

const API_VERSION = '1';
const PARAMETER_PLACES = { params: 'path', query: 'query', headers: 'header' } as const;
const BYTES = { schema: { type: 'string' } };

/** Many tools cannot read `prefixItems`, so a tuple is given as an array of its members' types. */
function asPlainArray({ jsonSchema }: { jsonSchema: JsonSchema }): void {
  const members = jsonSchema.prefixItems?.filter((item) => typeof item === 'object');
  if (members === undefined || jsonSchema.items !== false) return;
  const kinds = new Set(members.map((item) => JSON.stringify(item)));
  jsonSchema.items = kinds.size === 1 ? members[0] : { anyOf: members };
  delete jsonSchema.prefixItems;
}

function toJsonSchema(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  const { $schema, ...converted } = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    override: asPlainArray,
  });
  return converted;
}

function parametersOf(route: Route): object[] {
  return (['params', 'query', 'headers'] as const).flatMap((part) => {
    const { properties = {}, required = [] } = route[part] ? toJsonSchema(route[part], 'input') : {};
    const place = PARAMETER_PLACES[part];
    return Object.entries(properties).map(([name, schema]) => ({
      name,
      in: place,
      required: place === 'path' || required.includes(name),
      schema,
    }));
  });
}

/** The OpenAPI 3.1 document of these routes. */
export async function describeApi(routes: readonly Route[]): Promise<object> {
  const schemas: Record<string, unknown> = {};
  function content(
    name: string,
    schema: z.ZodType,
    io: 'input' | 'output',
    mediaType = 'application/json',
  ): object {
    // A schema's references to itself must be made to point at its place in the document.
    const place = `#/components/schemas/${name}`;
    schemas[name] = JSON.parse(
      JSON.stringify(toJsonSchema(schema, io)).replaceAll('"$ref":"#', `"$ref":"${place}`),
    );
    return { [mediaType]: { schema: { $ref: place } } };
  }
  const problem = {
    description: 'A problem',
    content: content('Problem', problemSchema, 'output', PROBLEM_TYPE),
  };

  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const { name, summary, access, reply, produces = [], consumes } = route;
    const status = route.status ?? (reply || produces.length > 0 ? 200 : 204);
    const title = name.charAt(0).toUpperCase() + name.slice(1);
    const body = (await route.documentedBody?.()) ?? route.body;
    const accepted = body ? content(`${title}Request`, body, 'input') : consumes && { [consumes]: BYTES };
    const replies = {
      ...Object.fromEntries(
        produces.map((mediaType) => [mediaType, /json|event-stream/.test(mediaType) ? {} : BYTES]),
      ),
      ...(reply && content(`${title}Reply`, reply, 'output')),
    };
    (paths[route.path] ??= {})[route.method.toLowerCase()] = {
      operationId: name,
      summary,
      description: access === 'open' ? 'Needs no key.' : `Needs the ${access} role, or a higher one.`,
      'x-least-role': access,
      security: access === 'open' ? [] : [{ bearer: [] }],
      parameters: parametersOf(route),
      ...(accepted && { requestBody: { required: !body?.safeParse({}).success, content: accepted } }),
      responses: { [status]: { description: summary, content: replies }, default: problem },
    };
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'Evenhand',
      version: API_VERSION,
      description: 'Audits AI for bias before a person signs off.',
    },
    paths,
    components: { schemas, securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
  };
}
