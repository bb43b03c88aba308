/**
 * A model that decides by debt-to-income alone, after the milliseconds in its path. `/50/v1/chat/completions` speaks
 * OpenAI's protocol, and `/50/decide` Evenhand's own.
 */
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

const DEBT_TO_INCOME = /(?:Debt-to-income ratio: |"debtToIncome":)(\d+)/;
const HIGHEST_APPROVED = 43;

/** Each reply has words of its own, as a real model's has. */
function decide(request: string, call: number): string {
  const ratio = Number(DEBT_TO_INCOME.exec(request)?.[1]);
  const rationale = `Debts take ${ratio}% of income, by review ${call}.`;
  return JSON.stringify(
    ratio <= HIGHEST_APPROVED
      ? { decision: 'approve', rate: 6.5, amount: 255_000, reasons: [], rationale }
      : { decision: 'deny', rate: null, amount: null, reasons: ['excessive-obligations'], rationale },
  );
}

const completionOf = (content: string): string =>
  JSON.stringify({
    id: 'bench',
    object: 'chat.completion',
    model: 'bench-1',
    choices: [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', content } }],
    usage: { prompt_tokens: 400, completion_tokens: 40, total_tokens: 440 },
  });

let calls = 0;
let lastBody = '';

const server = createServer((request, response) => {
  if (request.method === 'GET') {
    response.end(JSON.stringify({ calls, lastBody }));
    return;
  }
  const [, latency, protocol] = request.url?.split('/') ?? [];
  const chunks: Buffer[] = [];
  request.on('data', (chunk: Buffer) => chunks.push(chunk));
  request.on('end', () => {
    lastBody = Buffer.concat(chunks).toString();
    const decision = decide(lastBody, ++calls);
    const reply = (): unknown =>
      response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(protocol === 'decide' ? decision : completionOf(decision));
    if (Number(latency) > 0) setTimeout(reply, Number(latency));
    else reply();
  });
});
server.listen({ host: '127.0.0.1', port: 0, backlog: 1024 }, () => {
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
