import type { Agent } from 'node:http';
import { getProxyForUrl } from 'proxy-from-env';

const agents = new Map<string, Promise<Agent>>();

/** The agent for `HTTPS_PROXY`, unless `NO_PROXY` lists the host. Plain HTTP is for nearby servers, and goes direct. */
export function proxyFor(url: URL): Promise<Agent> | undefined {
  const proxy = url.protocol === 'https:' ? getProxyForUrl(url.href) : '';
  if (!/^https?:/i.test(proxy)) return undefined;
  const agent = agents.get(proxy) ?? import('./tunnel.js').then(({ tunnelThrough }) => tunnelThrough(proxy));
  agents.set(proxy, agent);
  return agent;
}
