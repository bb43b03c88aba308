import { z } from 'zod';
import { ConflictError, type UserError } from '../support/errors.js';
import type { Config } from './schema.js';

/** The field with which a request asks for the guards whatever the setting is. The console always sends it. */
export const strictly = {
  strict: z
    .boolean()
    .optional()
    .describe('Refuses what would otherwise go through with a warning, as the setting review.strict does'),
};

/** The checks on one request that the first release did not make, and that so may not break an older caller. */
export class Guards {
  readonly warnings: string[] = [];
  private readonly isStrict: boolean;

  constructor({ review }: Pick<Config, 'review'>, request: { readonly strict?: boolean } = {}) {
    this.isStrict = review.strict || request.strict === true;
  }

  /** Refuses, or else notes a warning for the reply. Word the problem so that it reads as either. */
  raise(problem: string, Refusal: new (message: string) => UserError = ConflictError): void {
    if (this.isStrict) throw new Refusal(problem);
    if (!this.warnings.includes(problem)) this.warnings.push(problem);
  }
}
