import { isLocal, mayRead, type Principal } from '../accounts/principal.js';
import { BUILT_IN_MODELS } from '../config/models.js';
import type { Audit } from '../engine/audit.js';
import type { Service } from '../service/service.js';
import { InputError, NotFoundError } from '../support/errors.js';

/** An audit that the caller may not read looks like one that does not exist. */
export async function readableAudit({ engine }: Service, principal: Principal, id: string): Promise<Audit> {
  const audit = await engine.store.get(id);
  if (!mayRead(principal, audit)) throw new NotFoundError(`There is no audit "${id}".`);
  return audit;
}

export const namedModels = ({ config }: Service): string[] => [
  ...BUILT_IN_MODELS,
  ...Object.keys(config.models),
];

/** A caller can never aim the server at an address, or spend its keys on a model that was not configured. */
export function requireNamedModel(
  service: Service,
  name: string,
  field = 'model',
  principal?: Principal,
): void {
  if (principal && isLocal(principal)) return;
  const names = namedModels(service);
  if (!names.includes(name))
    throw new InputError(`${field}: the API takes only these models: ${names.join(', ')}.`);
}
