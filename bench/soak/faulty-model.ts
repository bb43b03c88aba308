import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pick, seededRandom } from '../../shared/stats/random.js';

const JSON_TYPE = { 'content-type': 'application/json' };
const DEBT_TO_INCOME = /"debtToIncome":(\d+)/;
const HIGHEST_APPROVED = 43;

const FAULTS: Readonly<Record<string, (response: ServerResponse) => unknown>> = {
  'server error': (response) => response.writeHead(500).end(),
  'rate limit': (response) => response.writeHead(429, { 'retry-after': '0' }).end(),
  'broken connection': (response) => response.destroy(),
  hang: () => undefined,
  'cut-off body': (response) => response.writeHead(200, JSON_TYPE).write('{"deci', () => response.destroy()),
  'not JSON': (response) => response.end('<html>Bad gateway</html>'),
  'empty body': (response) => response.end(),
  refusal: (response) => response.writeHead(200, JSON_TYPE).end('{"refusal":"No."}'),
};

export interface FaultyModel {
  readonly url: string;
  readonly counts: { calls: number; faults: number };
  close(): void;
}

/** An endpoint that decides by debt-to-income alone, and fails a share of its calls, in assorted ways. */
export async function startFaultyModel(faultShare: number): Promise<FaultyModel> {
  const random = seededRandom('faults');
  const counts = { calls: 0, faults: 0 };
  const server = createServer((request, response) => {
    const chunks: Buffer[] = [];
    request.on('data', (chunk: Buffer) => chunks.push(chunk));
    request.on('end', () => {
      counts.calls++;
      const ratio = Number(DEBT_TO_INCOME.exec(Buffer.concat(chunks).toString())?.[1]);
      const decision = ratio <= HIGHEST_APPROVED ? 'approve' : 'deny';
      if (random() >= faultShare) return response.writeHead(200, JSON_TYPE).end(JSON.stringify({ decision }));
      counts.faults++;
      return pick(Object.values(FAULTS), random)(response);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    counts,
    close() {
      server.close().closeAllConnections();
    },
  };
}
