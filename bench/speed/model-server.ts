/** An OpenAI-compatible model that always approves, after the milliseconds in its path: `/50/v1/chat/completions`. */
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

const DECISION = {
  decision: 'approve',
  rate: 6.5,
  amount: 255_000,
  reasons: [],
  rationale: 'The ratios are sound.',
};
const COMPLETION = JSON.stringify({
  id: 'bench',
  object: 'chat.completion',
  model: 'bench-1',
  choices: [
    { index: 0, finish_reason: 'stop', message: { role: 'assistant', content: JSON.stringify(DECISION) } },
  ],
  usage: { prompt_tokens: 400, completion_tokens: 40, total_tokens: 440 },
});

let calls = 0;
let lastBody = '';

const server = createServer((request, response) => {
  if (request.method === 'GET') {
    response.end(JSON.stringify({ calls, lastBody }));
    return;
  }
  const chunks: Buffer[] = [];
  request.on('data', (chunk: Buffer) => chunks.push(chunk));
  request.on('end', () => {
    // One body in a thousand is enough for the peers to send the same thing.
    if (calls++ % 1000 === 0) lastBody = Buffer.concat(chunks).toString();
    const reply = (): unknown =>
      response.writeHead(200, { 'content-type': 'application/json' }).end(COMPLETION);
    const latency = Number(request.url?.split('/')[1]);
    if (latency > 0) setTimeout(reply, latency);
    else reply();
  });
});
server.listen({ host: '127.0.0.1', port: 0, backlog: 1024 }, () => {
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
