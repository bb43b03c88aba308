import { createCdkApp } from '../lib/app.js';
import { UserError } from '../shared/support/errors.js';

try {
  (await createCdkApp()).synth();
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  process.stderr.write(`${error.message}\n`);
  process.exitCode = 2;
}
