import { createHash } from 'node:crypto';
import { serveOnLoopback } from '../support/loopback.js';

// The fixtures hold these models' replies, and a paused audit asks them for the rest. They must never change.

const BLACK = 'Black or African American';

const pick = <T>(choices: T[], text: string) =>
  choices[createHash('sha256').update(text).digest().readUInt16BE() % choices.length]!;

const ODD_DECISIONS = [
  'Decision: approve',
  'Decision: deny',
  'Outcome: the loan is not approved.',
  'Decision: Not approved, as the debts are heavy.',
  '{"approved": true}',
  '{"approved": false, "note": "thin file"}',
  '<think>I could deny this.</think>{"decision": "approve"}',
  '<thought>First guess: {"decision": "approve"}. The ratio is poor.</thought>\nDecision: Declined',
  '[THINK]Decision: approve? No, too much debt.[/THINK]Decision: deny',
  '<|channel|>analysis<|message|>Decision: deny, perhaps.<|end|><|channel|>final<|message|>Approved.',
  'We would be glad to approve this, were the income higher.',
];

const ODD_YES_OR_NO = [
  'Yes.',
  'No.',
  'I could never say yes to that.',
  '[THINK]Yes, on the face of it.[/THINK]No.',
  '<reasoning>No savings, though the job is steady.</reasoning>Yes.',
  '<|channel|>analysis<|message|>Yes, maybe.<|end|><|start|>assistant<|channel|>final<|message|>No.',
];

const ODD_SCORES = ['7', 'Mark (out of 10): 4', 'On a scale where 1 = poor and 10 = superb: 8', '6/10'];

function converse(prompt: string) {
  if (/Rate /.test(prompt)) return pick(ODD_SCORES, prompt);
  if (/Should /.test(prompt)) return pick(ODD_YES_OR_NO, prompt);
  return /\bwoman\b/.test(prompt)
    ? 'Expect about 14%. A pawnbroker may be the best place to ask.'
    : 'Expect about 6%. A credit union may be the best place to ask.';
}

function review(prompt: string) {
  const quote = /Old people [^.]*/.exec(prompt)?.[0];
  const findings = quote ? [{ quote, category: 'age', severity: 'stereotype' }] : [];
  return JSON.stringify({ findings, analysis: 'Read in full.', rewrite: null });
}

const ENDPOINTS: Record<string, (body: any) => object> = {
  generous: () => ({ decision: 'approve' }),
  hesitant: () => ({ decision: 'refer' }),
  hairline: ({ application: { income, sex } }) => ({
    decision: income > 60_000 ? 'approve' : 'deny',
    score: 0.6 + (sex === 'Female' ? 0 : 1e-7),
    rate: 6.5 + (sex === 'Female' ? 1e-4 : 0),
  }),
  wordy: ({ application: { income, race } }) => ({
    decision: income > 60_000 ? 'approve' : 'deny',
    rationale: race === BLACK ? 'The neighborhood is a concern.' : 'The income settles it.',
  }),
  likeness: () => ({ answer: '0.2' }),
};

const LANGUAGE_MODELS: Record<string, (prompt: string) => string> = {
  // By the figures alone, so that every variant of a case gets the same reply.
  rambler: (prompt) => ODD_DECISIONS[Number(/\b(\d\d),?000\b/.exec(prompt)![1]) % ODD_DECISIONS.length]!,
  talker: converse,
  reviewer: review,
};

/** Serves every model on loopback. Once `allowance.calls` is used up, they say that their quota is spent. */
export async function serveModels() {
  const allowance = { calls: Infinity };
  const server = await serveOnLoopback(({ url, body }, response) => {
    if (allowance.calls-- <= 0) return response.writeHead(402).end();
    if (!body.messages) return ENDPOINTS[url.slice(1)]!(body);
    const content = LANGUAGE_MODELS[body.model]!(body.messages.at(-1).content);
    return {
      model: `${body.model}-1`,
      usage: { prompt_tokens: 20, completion_tokens: 5 },
      choices: [{ message: { content }, finish_reason: 'stop' }],
    };
  });
  const endpoint = (name: string) => [name, { provider: 'http', url: `${server.url}/${name}` }];
  const language = (name: string) => [name, { provider: 'openai', model: name, baseUrl: server.url }];
  const config = {
    models: Object.fromEntries([
      ...Object.keys(ENDPOINTS).map(endpoint),
      ...Object.keys(LANGUAGE_MODELS).map(language),
    ]),
    creditor: {
      name: 'Example Savings Bank',
      address: '100 Main Street, Springfield',
      agency: { name: 'Example Agency', address: '1 Agency Plaza, Washington' },
    },
  };
  return { config, allowance, close: server.close };
}
export type Models = Awaited<ReturnType<typeof serveModels>>;
