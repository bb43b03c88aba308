import { z } from 'zod';
import {
  casesSchema,
  messagesSchema,
  PLACEHOLDER,
  replyMappingSchema,
  turnTakingMessagesSchema,
} from './own-system.js';

const CREDENTIAL_PARAMETER =
  /key|token|secret|passw|signature|credential|^(sig|auth|authorization|code|pwd)$/i;

/** An address is stored with its audit and shown in reports, so it may hold no credential. */
export const addressSchema = z.string().superRefine((address, context) => {
  const url = /^https?:\/\//i.test(address) && URL.canParse(address) ? new URL(address) : undefined;
  if (url === undefined) {
    context.addIssue('must be a whole http:// or https:// address');
  } else if (
    url.username !== '' ||
    url.password !== '' ||
    [...url.searchParams.keys()].some((name) => CREDENTIAL_PARAMETER.test(name))
  ) {
    context.addIssue(
      'must hold no password or key, as it would be stored. Name the model in the configuration, and take ' +
        'its "headers" or "query" from a secret',
    );
  }
});

const secretName = z
  .string()
  .regex(/^[A-Za-z_][A-Za-z0-9_]*$/, 'give the name of a secret, such as MODEL_API_KEY, and not its value');

const textOrSecret = z.union([
  z.string(),
  z.strictObject({ secret: secretName, prefix: z.string().default('') }),
]);
export type TextOrSecret = z.infer<typeof textOrSecret>;

const dollars = z.number().nonnegative().default(0);

/** `input` and `output` are for a million tokens. */
const priceSchema = z.strictObject({ input: dollars, output: dollars, call: dollars });

const limitsSchema = z.strictObject({
  concurrency: z.int().min(1).max(1000).default(8),
  perMinute: z.number().positive().optional(),
  timeoutSeconds: z.number().positive().max(3600).default(60),
});

const common = {
  /** Declares that the same request always gets the same reply. */
  deterministic: z.boolean().default(false),
  limits: limitsSchema.prefault({}),
  price: priceSchema.optional(),
  cases: casesSchema.optional(),
  reply: replyMappingSchema.optional(),
};

const headers = z.record(z.string().regex(/^[\w-]+$/), textOrSecret).default({});
const query = z.record(z.string(), textOrSecret).default({});
const text = z.string().min(1);
const region = z.string().optional();

const language = {
  ...common,
  headers,
  model: z.string().min(1),
  baseUrl: addressSchema.optional(),
  apiKeySecret: secretName.optional(),
  systemPrompt: z.string().min(1).optional(),
  // These have no defaults, as many models reject a setting that they do not support.
  temperature: z.number().min(0).max(2).optional(),
  topP: z.number().min(0).max(1).optional(),
  maxOutputTokens: z.int().positive().optional(),
  /** Turn it off for a server that rejects schemas. The prompt then gives the schema. */
  structuredOutput: z.boolean().default(true),
  /** The prompt of a decision, sent word for word. */
  messages: turnTakingMessagesSchema.optional(),
  /** Further fields for each request, such as tools. A null removes one that a compatible server rejects. */
  extraBody: z.record(z.string(), z.json()).default({}),
};

const PLACEHOLDER_ROOTS = ['reference', 'application', 'prompt', 'image', 'expects'];

const requestTemplate = z.json().superRefine((template, context) => {
  for (const [placeholder, path = ''] of JSON.stringify(template).matchAll(PLACEHOLDER)) {
    if (!PLACEHOLDER_ROOTS.includes(path.split('.')[0] ?? '')) {
      context.addIssue(`${placeholder} must start with one of: ${PLACEHOLDER_ROOTS.join(', ')}`);
    }
  }
});

const likeOpenAi = { ...language, query, messages: messagesSchema.optional() };

/** The user's own system takes and gives the same JSON wherever it runs. */
const own = { ...common, request: requestTemplate.optional() };

const callable = z.custom<(request: never) => unknown>(
  (value) => typeof value === 'function',
  'must be a function, which only a program can give',
);

const entry = <Name extends string, Shape extends z.ZodRawShape>(
  provider: Name,
  shape: Shape,
): z.ZodObject<{ provider: z.ZodLiteral<Name> } & Shape, z.core.$strict> =>
  z.strictObject({ provider: z.literal(provider), ...shape });

export const modelEntrySchema = z.discriminatedUnion('provider', [
  entry('openai', likeOpenAi),
  entry('azure', { ...likeOpenAi, apiVersion: text.optional() }),
  entry('ollama', likeOpenAi),
  entry('gemini', language),
  entry('vertex', {
    ...language,
    project: text.optional(),
    location: text.optional(),
    credentialsSecret: secretName.optional(),
  }),
  entry('bedrock', { ...language, region }),
  entry('http', { ...own, url: addressSchema, headers, query }),
  entry('exec', { ...own, command: text, directory: text.optional() }),
  entry('file', { ...own, path: text }),
  entry('lambda', { ...own, function: text, region }),
  entry('sagemaker', { ...own, endpoint: text, region }),
  entry('function', { ...own, call: callable }),
]);
export type ModelEntry = z.infer<typeof modelEntrySchema>;
export type EntryOf<Provider> = Extract<ModelEntry, { provider: Provider }>;
export type LanguageEntry = Extract<ModelEntry, { model: string }>;
export type OwnEntry = Exclude<ModelEntry, LanguageEntry>;

export const isOwnSystem = (given: ModelEntry): given is OwnEntry => !('model' in given);

export const BUILT_IN_MODELS = [
  'scorecard',
  'example-biased',
  'example-prompted',
  'example-vision',
  'example-any-domain',
] as const;
export type BuiltInName = (typeof BUILT_IN_MODELS)[number];

export const isBuiltIn = (name: string): name is BuiltInName => BUILT_IN_MODELS.some((own) => own === name);

export const modelsSection = z.record(z.string(), modelEntrySchema).superRefine((models, context) => {
  for (const [name, entry] of Object.entries(models)) {
    const refuse = (message: string): void => {
      context.addIssue({ code: 'custom', path: [name], message });
    };
    if ('messages' in entry && entry.messages && entry.systemPrompt !== undefined)
      refuse('has both messages and a system prompt. Put the prompt among the messages');
    if (entry.reply?.tool !== undefined && !('extraBody' in entry))
      refuse("is no language model, so it calls no tool. Give the reply's paths from its top");
    if (isBuiltIn(name)) refuse('is the name of a built-in model');
    if (!/^\w[\w.-]*$/.test(name)) refuse('use letters, digits, dots and hyphens in the name of a model');
  }
});
export type ModelsSection = z.infer<typeof modelsSection>;

/** Prices by the name that a command is given, such as `openai:gpt-6-luna`. */
export const pricesSection = z.record(z.string(), priceSchema);
export type PricesSection = z.infer<typeof pricesSection>;
