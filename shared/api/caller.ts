import { isIPv4 } from 'node:net';
import { z } from 'zod';

export const bearerToken = (request: Request): string | undefined =>
  /^Bearer +(\S+)$/i.exec(request.headers.get('authorization') ?? '')?.[1];

/** What the platform knows of a request's connection. */
const connectionSchema = z.object({
  peer: z.string(),
  /** Whether the platform has added the peer to X-Forwarded-For, as API Gateway does. */
  isPeerListed: z.boolean().optional(),
  /** Who called the deployment's own CloudFront, if the request came through it. */
  viewer: z.string().optional(),
});
export type Connection = z.infer<typeof connectionSchema>;

/** Where a request came from. A caller can write any X-Forwarded-For, so only our own proxies' entries count. */
export function callerAddress(request: Request, platform: unknown, trustedProxies: number): string {
  const { peer, isPeerListed, viewer } = connectionSchema.safeParse(platform).data ?? { peer: 'unknown' };
  if (viewer !== undefined && trustedProxies <= 1) return networkOf(viewer);
  const hops =
    request.headers
      .get('x-forwarded-for')
      ?.split(',')
      .map((hop) => hop.trim()) ?? [];
  if (!isPeerListed || hops.at(-1) !== peer) hops.push(peer);
  return networkOf(hops.at(-1 - trustedProxies) ?? peer);
}

/** One IPv6 subscriber has a whole /64 to choose addresses from. */
function networkOf(address: string): string {
  // Some proxies add the port, which is new for each connection.
  const plain = address.replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2').replace(/^::ffff:/, '');
  if (isIPv4(plain)) return plain;
  const [head = [], tail = []] = plain.split('::').map((half) => half.split(':').filter(Boolean));
  const zeros = Array<string>(Math.max(0, 8 - head.length - tail.length)).fill('0');
  return [...head, ...zeros, ...tail].slice(0, 4).join(':');
}
