import type { Config } from '../config/schema.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { ApiKeys } from './api-keys.js';
import type { OidcVerifier } from './oidc.js';
import type { Principal } from './principal.js';

const JWT_PATTERN = /^[\w-]+\.[\w-]+\.[\w-]+$/;

/** Who may use the API. */
export class Accounts {
  readonly keys: ApiKeys;
  private oidc: OidcVerifier | undefined;

  constructor(
    private readonly runtime: Runtime,
    private readonly config: Config,
  ) {
    this.keys = new ApiKeys(runtime);
  }

  /** Whom a bearer token stands for, if anyone. */
  async identify(token: string): Promise<Principal | undefined> {
    const { oidc } = this.config.api;
    if (!oidc || !JWT_PATTERN.test(token)) return this.keys.identify(token);
    this.oidc ??= new (await import('./oidc.js')).OidcVerifier(oidc, this.runtime.clock);
    return this.oidc.identify(token);
  }
}
