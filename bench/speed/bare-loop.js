// The floor: keep-alive requests and nothing else. It is plain JavaScript, so that it starts as fast as Node can.
import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';

const [url, bodyFile, calls, concurrency] = process.argv.slice(2);
const body = readFileSync(bodyFile);
const options = {
  method: 'POST',
  agent: new Agent({ keepAlive: true }),
  headers: { 'content-type': 'application/json' },
};

const call = () =>
  new Promise((resolve, reject) => {
    request(url, options, (response) => response.resume().on('end', resolve))
      .on('error', reject)
      .end(body);
  });

let left = Number(calls);
await Promise.all(
  Array.from({ length: Number(concurrency) }, async () => {
    while (left-- > 0) await call();
  }),
);
