import type { Agent } from 'node:http';
import { HttpsProxyAgent } from 'https-proxy-agent';

// A file of its own, as in a bundle a CommonJS package that loads late has only its default export.
export const tunnelThrough = (proxy: string): Agent => new HttpsProxyAgent(proxy, { keepAlive: true });
