import { randomUUID } from 'node:crypto';
import { Hono, type Context } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import type { z } from 'zod';
import { hasRole, type Principal } from '../accounts/principal.js';
import { ThrottledError } from '../accounts/throttle.js';
import type { Service } from '../service/service.js';
import { ForbiddenError, NotFoundError } from '../support/errors.js';
import { parseInput } from '../support/parse-input.js';
import { bearerToken, callerAddress } from './caller.js';
import { HttpError, problemFor } from './problem.js';
import { RateLimit } from './rate-limit.js';
import { readJsonBody } from './read-body.js';
import type { Route } from './route.js';
import { allRoutes } from './routes.js';
import { CHAT_COMPLETIONS_PATH, withOpenAiError } from './routes/chat-completions-protocol.js';

export interface AppEnv {
  Variables: { principal?: Principal; operation?: string };
}

export interface AppOptions {
  /**
   * For a command that calls the routes in its own process. Every request is then from this principal, is not
   * logged or limited, and throws its errors as they are.
   */
  readonly trusted?: Principal;
  /** May answer a request that matches no route. */
  readonly fallback?: (request: Request) => Promise<Response | undefined>;
}

/** The HTTP API. It knows no platform: Lambda and `evenhand serve` each adapt it. */
export function createApp(service: Service, { trusted, fallback }: AppOptions = {}): Hono<AppEnv> {
  const app = new Hono<AppEnv>();
  const rateLimit = new RateLimit(service.config.api.requestsPerSecond, service.runtime.clock);

  async function authenticate(request: Request): Promise<Principal> {
    const token = bearerToken(request);
    const principal = token === undefined ? undefined : await service.accounts.identify(token);
    if (!principal) {
      const detail =
        token === undefined ? 'Send "Authorization: Bearer <key>".' : 'The key is wrong, expired or revoked.';
      throw new HttpError(401, detail, { 'www-authenticate': 'Bearer' });
    }
    rateLimit.admit(principal.id);
    return principal;
  }

  app.use(secureHeaders());
  if (!trusted) app.use((context, next) => logRequest(service, context, next));
  app.use(async (context, next) => {
    await next();
    if (!context.res.headers.has('cache-control')) context.header('cache-control', 'no-store');
  });
  // Everything under /v1 needs a key, even a path that does not exist.
  app.on('ALL', ['/v1/*', '/metrics'], async (context, next) => {
    context.set('principal', trusted ?? (await authenticate(context.req.raw)));
    await next();
  });

  const routes = allRoutes(service);
  for (const route of routes)
    app.on(route.method, honoPath(route), (context) => answer(service, route, context));
  for (const route of routes) app.all(honoPath(route), () => refuseMethod(routes, route.path));
  app.notFound(
    async ({ req }) =>
      (await fallback?.(req.raw)) ??
      problemFor(new NotFoundError('There is no such route. See /openapi.json.')),
  );
  app.onError((error, { req }) => {
    if (trusted) throw error;
    if (error instanceof ThrottledError)
      return problemFor(new HttpError(429, error.message, { 'retry-after': String(error.waitSeconds) }));
    return req.path === CHAT_COMPLETIONS_PATH ? withOpenAiError(problemFor(error)) : problemFor(error);
  });
  return app;
}

const honoPath = ({ path }: Route): string => path.replace(/\{(\w+)\}/g, ':$1');

function refuseMethod(routes: readonly Route[], path: string): never {
  const allow = routes.flatMap((route) => (route.path === path ? [route.method] : [])).join(', ');
  throw new HttpError(405, `This route takes ${allow}.`, { allow });
}

async function answer({ config }: Service, route: Route, context: Context<AppEnv>): Promise<Response> {
  const { req } = context;
  const principal = context.get('principal');
  context.set('operation', route.name);
  if (route.access !== 'open' && !(principal && hasRole(principal, route.access))) {
    throw new ForbiddenError(`This needs the ${route.access} role, or a higher one.`);
  }
  const parse = (schema: z.ZodType | undefined, value: unknown, part: string): unknown =>
    schema && parseInput(schema, value, part);
  const reply = await route.handle({
    principal,
    request: req.raw,
    address: callerAddress(req.raw, context.env, config.api.trustedProxies),
    params: parse(route.params, req.param(), 'Path'),
    query: parse(route.query?.strict(), req.query(), 'Query'),
    headers: parse(route.headers, req.header(), 'Headers'),
    body: route.body && parse(route.body, await readJsonBody(req.raw), 'Body'),
  });
  if (!route.reply && reply === undefined) return new Response(null, { status: route.status ?? 204 });
  if (reply instanceof Response) return reply;
  return Response.json(route.reply?.parse(reply), { status: route.status });
}

/** Logs the route's name and never its address, body or error message, any of which may hold an applicant's data. */
async function logRequest(
  { runtime }: Service,
  context: Context<AppEnv>,
  next: () => Promise<void>,
): Promise<void> {
  const start = runtime.clock.now();
  await next();
  const requestId = randomUUID();
  context.header('x-request-id', requestId);
  const { status } = context.res;
  const fields = {
    requestId,
    operation: context.get('operation') ?? 'none',
    caller: context.get('principal')?.id ?? 'none',
    status,
    milliseconds: runtime.clock.now() - start,
  };
  if (status < 500) {
    runtime.log.info('Request', fields);
    return;
  }
  const frames = context.error?.stack?.split('\n').filter((line) => /^\s+at .*:\d+\)?$/.test(line)) ?? [];
  runtime.log.error('Request failed', {
    ...fields,
    error: context.error?.name ?? 'none',
    frames: frames.join('\n'),
  });
  runtime.metrics.count('ApiErrors');
}
