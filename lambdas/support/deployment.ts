import { readFileSync } from 'node:fs';
import { configSchema } from '../../shared/config/schema.js';
import { openAwsRuntime } from '../../shared/runtime/aws/aws-runtime.js';
import { SHIPPED_CONFIG_FILE } from '../../shared/runtime/aws/settings.js';
import { Service } from '../../shared/service/service.js';
import { packageFile } from '../../shared/support/package-files.js';

export const runtime = openAwsRuntime(process.env);

const config = configSchema.parse(JSON.parse(readFileSync(packageFile(SHIPPED_CONFIG_FILE), 'utf8')));
const createService = (): Service => new Service({ runtime, config, env: process.env });
let service = createService();

/** A model keeps the key that it was connected with, so a change of keys calls for a new service. */
export async function currentService(): Promise<Service> {
  if (await runtime.secrets.haveChanged()) service = createService();
  return service;
}
