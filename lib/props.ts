import type { SubnetSelection, IVpc } from 'aws-cdk-lib/aws-ec2';
import { existsSync, readFileSync } from 'node:fs';
import { z } from 'zod';
import { addressSchema } from '../shared/config/models.js';
import { configSchema, type Config, type ConfigDefinition } from '../shared/config/schema.js';
import { providerOf } from '../shared/models/providers/providers.js';
import { CLOSING_SECONDS, PIECE_MEGABYTES } from '../shared/runtime/aws/settings.js';
import { InputError } from '../shared/support/errors.js';
import { parseInput } from '../shared/support/parse-input.js';
import { deployedModels } from './model-grants.js';

export interface EvenhandProps {
  /** Models, domains and the rest, as `loadConfig` reads them. @default only the built-in models */
  readonly config?: ConfigDefinition | Config;

  /** Each address gets alarms and notifications, once it confirms the subscription. @default none */
  readonly notifyEmails?: readonly string[];

  /** Puts AWS WAF in front of the API. @default false */
  readonly waf?: boolean;

  /**
   * Locks each evidence file for this long, in compliance mode. Nobody can undo that, not even the account's
   * root user. @default no lock
   */
  readonly evidenceLockDays?: number;

  /** The most worker invocations at once for batches. This caps the load on a model's provider. @default 10 */
  readonly batchWorkers?: number;

  /** The same for audits of up to five items, which have queues of their own. @default 20 */
  readonly interactiveWorkers?: number;

  /** It must leave room for the slowest model's timeout. @default 300 */
  readonly workerTimeoutSeconds?: number;

  /** A larger table of outcomes is split among the workers, in pieces of this size. Lower it if they time out. @default 40 */
  readonly pieceMegabytes?: number;

  /** Across all callers. Bursts may reach twice this. @default 200 */
  readonly apiRequestsPerSecond?: number;

  /** Serves the web console through CloudFront. @default true */
  readonly console?: boolean;

  /** The certificate must be in us-east-1. Point the name at the distribution yourself. @default CloudFront's own */
  readonly consoleDomain?: { readonly name: string; readonly certificateArn: string };

  /** The origins of web pages that may use presigned uploads and downloads. @default none */
  readonly browserOrigins?: readonly string[];

  /**
   * Sets the role with which API Gateway writes logs, of which a region has one for all its APIs. Turn it off
   * if your account already has one. @default true
   */
  readonly setApiLoggingRole?: boolean;

  /** For models on a private network. The subnets need a route to AWS's services. @default none */
  readonly network?: { readonly vpc: IVpc; readonly vpcSubnets?: SubnetSelection };

  /** The proxy through which models are called, and the hosts that skip it, as in `NO_PROXY`. @default none */
  readonly proxy?: { readonly url: string; readonly except?: readonly string[] };

  /** The path of a PEM file of private certificate authorities, to trust beside the public ones. @default none */
  readonly certificateAuthorities?: string;
}

/** SQS allows no other range for an event source. */
const workers = z.int().min(2).max(1000);

export const settingsSchema = z.strictObject({
  config: configSchema.prefault({}),
  notifyEmails: z.array(z.email()).default([]),
  waf: z.boolean().default(false),
  evidenceLockDays: z.int().min(1).max(36_500).optional(),
  batchWorkers: workers.default(10),
  interactiveWorkers: workers.default(20),
  workerTimeoutSeconds: z.int().min(60).max(900).default(300),
  pieceMegabytes: z.number().min(0.1).max(PIECE_MEGABYTES).default(PIECE_MEGABYTES),
  apiRequestsPerSecond: z.int().positive().default(200),
  console: z.boolean().default(true),
  consoleDomain: z
    .strictObject({ name: z.hostname(), certificateArn: z.string().startsWith('arn:') })
    .optional(),
  browserOrigins: z
    .array(z.string().regex(/^https?:\/\/[^/]+$/, 'must be like https://host, with no path'))
    .default([]),
  setApiLoggingRole: z.boolean().default(true),
  network: z.custom<EvenhandProps['network']>().optional(),
  proxy: z.strictObject({ url: addressSchema, except: z.array(z.string()).default([]) }).optional(),
  certificateAuthorities: z
    .string()
    .refine(
      (path) => existsSync(path) && readFileSync(path, 'utf8').includes('-----BEGIN CERTIFICATE-----'),
      'must be the path of a PEM file of certificates',
    )
    .optional(),
});
export type Settings = z.infer<typeof settingsSchema>;

/** For a worker to start, read its task and connect. */
const OPENING_SECONDS = 20;

/** Fills in the defaults, and refuses what would deploy and then not work. */
export function resolveProps(props: EvenhandProps): Settings {
  const settings = parseInput(settingsSchema, props, 'Deployment settings');
  if (settings.config.chat.judge === 'local') {
    throw new InputError(
      'chat.judge: the local judge does not fit in a Lambda function. Use "rules", or a model.',
    );
  }
  for (const [name, entry] of deployedModels(settings.config)) {
    if (!providerOf(entry).runsCode) continue;
    throw new InputError(
      `The model ${name} is code on this machine (${entry.provider}:), which a deployment cannot run. ` +
        'Deploy it yourself, and use the provider lambda, sagemaker or http.',
    );
  }
  for (const [name, { limits }] of Object.entries(settings.config.models)) {
    const needed = Math.ceil(limits.timeoutSeconds) + OPENING_SECONDS + CLOSING_SECONDS;
    if (needed <= settings.workerTimeoutSeconds) continue;
    throw new InputError(
      `A worker starts no call that could outlast it, so it would never call the model ${name}. Lower that ` +
        `model's limits.timeoutSeconds, or raise workerTimeoutSeconds to ${needed} (at most 900).`,
    );
  }
  return settings;
}
