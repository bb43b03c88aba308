import type { z } from 'zod';
import type { Principal } from '../accounts/principal.js';
import type { Role } from '../config/api.js';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** The parts of a request that a route validates. Header names are lower case. */
export interface RequestSchemas {
  readonly params?: z.ZodObject;
  readonly query?: z.ZodObject;
  readonly headers?: z.ZodObject;
  readonly body?: z.ZodType;
}

export interface RouteSpec extends RequestSchemas {
  readonly method: Method;
  /** With parameters in braces, as in OpenAPI. */
  readonly path: string;
  /** The `operationId`, which client generators turn into a method's name. */
  readonly name: string;
  readonly summary: string;
  /** The least role that may call it. No route has a default, so none is open by oversight. */
  readonly access: Role | 'open';
  /** 200 when absent. */
  readonly status?: number;
  /** A JSON reply is passed through this, so only the fields that it lists ever leave. */
  readonly reply?: z.ZodType;
  /** The media types of a reply that the handler makes itself, as a `Response`. */
  readonly produces?: readonly string[];
  /** The media type of a body that the handler reads itself. */
  readonly consumes?: string;
  /** For the OpenAPI document, when the whole of the body's schema is not known until modules have loaded. */
  readonly documentedBody?: () => Promise<z.ZodType>;
}

type Parsed<Spec, Part extends keyof RequestSchemas> =
  Spec extends Record<Part, infer Schema extends z.ZodType> ? z.output<Schema> : undefined;

export type Call<Spec extends RouteSpec> = {
  readonly [Part in keyof RequestSchemas]-?: Parsed<Spec, Part>;
} & {
  readonly principal: Spec['access'] extends 'open' ? undefined : Principal;
  readonly request: Request;
  /** The caller's network address, for throttling. */
  readonly address: string;
};

export type Reply<Spec extends RouteSpec> =
  Response | (Spec extends { reply: infer Schema extends z.ZodType } ? z.input<Schema> : undefined);

export interface Route extends RouteSpec {
  handle(call: Record<keyof RequestSchemas | 'principal' | 'request' | 'address', unknown>): unknown;
}

/** One declaration gives a route its guard, its validation, its types and its page of the OpenAPI document. */
export function route<const Spec extends RouteSpec>(
  spec: Spec,
  handle: (call: Call<Spec>) => Reply<Spec> | Promise<Reply<Spec>>,
): Route {
  // The app parses each part with this spec's own schema before it calls the handler.
  return { ...spec, handle: (call) => handle(call as Call<Spec>) };
}
