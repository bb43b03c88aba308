import { App, Validations, type AppProps } from 'aws-cdk-lib/core';
import { AwsSolutionsChecks } from 'cdk-nag';
import { existsSync, readFileSync } from 'node:fs';
import { z } from 'zod';
import { loadConfig } from '../shared/config/load.js';
import { parseInput } from '../shared/support/parse-input.js';
import { EvenhandStack } from './evenhand-stack.js';

const CDK_FILE = 'cdk.json';

const cdkFileSchema = z.object({ context: z.record(z.string(), z.unknown()).optional() });

/** The construct checks the other settings. */
const deploymentSchema = z.looseObject({
  stackName: z.string().default('Evenhand'),
  configFile: z.string().optional(),
});

/** The cdk command passes this in itself. Without the command, the app must still see the same settings. */
function contextOnDisk(): AppProps['context'] {
  if (!existsSync(CDK_FILE)) return undefined;
  return parseInput(cdkFileSchema, JSON.parse(readFileSync(CDK_FILE, 'utf8')), CDK_FILE).context;
}

/** The app of this repository: one stack, set up by the "evenhand" context, and checked by cdk-nag. */
export async function createCdkApp(props: AppProps = {}): Promise<App> {
  const app = new App({ outdir: process.env.CDK_OUTDIR ?? 'cdk.out', context: contextOnDisk(), ...props });
  const given: unknown = app.node.tryGetContext('evenhand') ?? {};
  // On the command line, context can only be text.
  const written: unknown = typeof given === 'string' ? JSON.parse(given) : given;
  const { stackName, configFile, ...settings } = parseInput(
    deploymentSchema,
    written,
    'The "evenhand" context',
  );
  new EvenhandStack(app, stackName, { evenhand: { config: await loadConfig(configFile), ...settings } });
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  return app;
}
