import { z } from 'zod';
import { roleSchema, type Role } from '../config/api.js';
import { Collection } from '../runtime/ports/collection.js';
import type { RecordStore } from '../runtime/ports/record-store.js';
import { collect } from '../support/iterate.js';

const holderSchema = z.object({
  id: z.string(),
  name: z.string(),
  role: roleSchema,
  email: z.string().optional(),
  singleSignOn: z.boolean().optional(),
});

export interface DirectoryEntry {
  /** As the owner of an audit or a conversation. */
  readonly account: string;
  readonly name: string;
  readonly email?: string;
  readonly role: Role;
}

/** Every key and user, those revoked or disabled included, so that an owner can be put to a name. */
export async function directoryOf(records: RecordStore): Promise<DirectoryEntry[]> {
  const read = async (collection: string, prefix: string): Promise<DirectoryEntry[]> =>
    (await collect(new Collection(records, collection, holderSchema).values()))
      // What they own goes by their token's subject, and not by this id.
      .filter(({ singleSignOn }) => !singleSignOn)
      .map(({ id, ...holder }) => ({
        account: `${prefix}:${id}`,
        ...holder,
      }));
  return (await Promise.all([read('api-keys', 'key'), read('users', 'user')])).flat();
}
