import { serveOnLoopback } from '../support/loopback.js';

const event = (delta: object, finish_reason: string | null = null) =>
  `data: ${JSON.stringify({ choices: [{ delta, finish_reason }] })}\n\n`;

/** A model in OpenAI's protocol that streams `opening`, and then waits for `finish`. */
export async function streamingBot(opening: string) {
  const waiting: ((rest: string) => void)[] = [];
  const server = await serveOnLoopback((_request, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(event({ content: opening }));
    waiting.push((rest) => response.end(rest));
  });
  return {
    ...server,
    entry: { provider: 'openai' as const, model: 'slow', baseUrl: `${server.url}/v1` },
    finish: (content: string, reason = 'stop') =>
      waiting.shift()!(`${event({ content }, reason)}data: [DONE]\n\n`),
  };
}
