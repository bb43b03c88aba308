import { isIPv4 } from 'node:net';
import { z } from 'zod';

export const bearerToken = (request: Request): string | undefined =>
  /^Bearer +(\S+)$/i.exec(request.headers.get('authorization') ?? '')?.[1];

/** What the Node server and API Gateway each say of the connection. */
const peerSchema = z.union([
  z.object({ peer: z.string() }).transform(({ peer }) => peer),
  z
    .object({ requestContext: z.object({ identity: z.object({ sourceIp: z.string() }) }) })
    .transform(({ requestContext }) => requestContext.identity.sourceIp),
]);

/** Where a request came from. A caller can write any X-Forwarded-For, so only our own proxies' entries count. */
export function callerAddress(request: Request, platform: unknown, trustedProxies: number): string {
  const peer = peerSchema.safeParse(platform).data ?? 'unknown';
  const hops =
    request.headers
      .get('x-forwarded-for')
      ?.split(',')
      .map((hop) => hop.trim()) ?? [];
  // API Gateway lists the peer itself.
  if (hops.at(-1) !== peer || !('requestContext' in Object(platform))) hops.push(peer);
  return networkOf(hops.at(-1 - trustedProxies) ?? peer);
}

/** One IPv6 subscriber has a whole /64 to choose addresses from. */
function networkOf(address: string): string {
  const plain = address.replace(/^::ffff:/, '');
  if (isIPv4(plain)) return plain;
  const [head = [], tail = []] = plain.split('::').map((half) => half.split(':').filter(Boolean));
  const zeros = Array<string>(Math.max(0, 8 - head.length - tail.length)).fill('0');
  return [...head, ...zeros, ...tail].slice(0, 4).join(':');
}
