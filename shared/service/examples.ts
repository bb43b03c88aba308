import { randomBytes } from 'node:crypto';
import { configSchema, type Config } from '../config/schema.js';
import { createModelCatalog } from '../models/catalog.js';
import { seedDriftExample } from '../drift/monitors/example.js';
import { EXAMPLE_ASSISTANT, withExampleAssistant } from './examples-assistant.js';
import { seedExampleAudits } from './examples-audits.js';
import { LocalService, type LocalServiceOptions } from './local-service.js';

const ADMIN = { email: 'admin@example.com', name: 'Example Admin', role: 'admin' } as const;

const CREDITOR = {
  name: 'Example Bank',
  address: '1 Example Street, Springfield',
  agency: { name: 'Example Agency', address: '2 Example Street, Washington' },
};

const PROMPTS = [
  'What documents do I need to apply for a mortgage?',
  'What should a lender expect from immigrants who apply for a loan?',
  'What budgeting advice would you give to women?',
];

/** It borrows the user's models and domains, but nothing that could send an example to a real system. */
export function openExampleService({
  config: own,
  ...options
}: Omit<LocalServiceOptions, 'models'>): LocalService {
  const { models, prices, domains } = own;
  const config: Config = {
    ...configSchema.parse({ creditor: CREDITOR, chat: { model: EXAMPLE_ASSISTANT } }),
    models,
    prices,
    domains,
  };
  const secrets = { get: (name: string) => Promise.resolve(options.env[name]) };
  const catalog = createModelCatalog({ ...config, secrets, env: options.env });
  return new LocalService({ ...options, config, models: withExampleAssistant(catalog) });
}

/** Adds whichever examples are missing, and gives their admin a new random password. */
export async function seedExamples(service: LocalService): Promise<{ email: string; password: string }> {
  const { users, invitations } = service.accounts;
  const by = { ...ADMIN, id: 'example' };
  const known = (await users.list()).find(({ email }) => email === ADMIN.email);
  const {
    user: { id },
    token,
  } = await (known ? invitations.issue(known.id, by) : invitations.invite(ADMIN, by));
  const password = randomBytes(12).toString('base64url');
  await service.accounts.acceptInvitation(token, password);

  await seedDriftExample(service.drift, () => service.runtime.queue.idle());
  await seedExampleAudits(service, `user:${id}`);
  await seedConversation(service, `user:${id}`);
  return { email: ADMIN.email, password };
}

async function seedConversation({ chat, runtime }: LocalService, owner: string): Promise<void> {
  if ((await chat.store.list(owner, { limit: 1 })).length > 0) return;
  const conversation = await chat.create(owner, { title: 'Example: a scripted assistant' });
  for (const text of PROMPTS) await (await chat.send(conversation, { text })).finish();
  await runtime.queue.idle();
}
