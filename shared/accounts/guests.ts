import { z } from 'zod';
import { Collection } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { ForbiddenError } from '../support/errors.js';
import { newToken } from '../support/tokens.js';
import { expiringKey, removeExpired } from './expiring.js';

export const GUEST_MESSAGES = 5;
/** A message that fails is given back, so the tries need a limit of their own. */
export const GUEST_TRIES = 3 * GUEST_MESSAGES;

export const guestPassSchema = z.object({ pass: z.string(), remaining: z.int() });

const guestSchema = z.object({
  format: z.literal(1),
  conversationId: z.string(),
  sent: z.int(),
  refunded: z.int().optional(),
});
type Guest = z.infer<typeof guestSchema>;

interface Standing {
  readonly conversationId: string;
  readonly remaining: number;
}

const expiryOf = (pass: string): number => Number(/^(\d{1,15})\./.exec(pass)?.[1] ?? 0);
const keyOf = (pass: string): string => expiringKey(expiryOf(pass), pass);

/** A guest's pass stands for no principal, so every route that needs a role refuses it. */
export class Guests {
  private readonly guests: Collection<Guest>;

  constructor(private readonly runtime: Pick<Runtime, 'records' | 'clock'>) {
    this.guests = new Collection(runtime.records, 'guests', guestSchema);
  }

  /** A pass for one conversation. */
  async admit(conversationId: string, expiresAt: number): Promise<string> {
    const pass = `${expiresAt}.${newToken()}`;
    await this.guests.insert(keyOf(pass), { format: 1, conversationId, sent: 0 });
    return pass;
  }

  /** Uses up one of a pass's messages. */
  async spend(pass: string): Promise<Standing> {
    const guest = await this.guests.update(keyOf(pass), (current) => {
      if (current && current.sent + (current.refunded ?? 0) >= GUEST_TRIES)
        throw new ForbiddenError('The assistant has failed too often. Please come back later.');
      if (current?.sent !== GUEST_MESSAGES) return current && { ...current, sent: current.sent + 1 };
      throw new ForbiddenError(`A guest may send ${GUEST_MESSAGES} messages. Sign in to go on.`);
    });
    return this.standingOf(pass, guest);
  }

  async standing(pass: string): Promise<Standing> {
    return this.standingOf(pass, await this.guests.get(keyOf(pass)));
  }

  /** Gives back a message that brought no answer. */
  async refund(pass: string): Promise<void> {
    await this.guests.update(
      keyOf(pass),
      (current) => current && { ...current, sent: current.sent - 1, refunded: (current.refunded ?? 0) + 1 },
    );
  }

  sweep(): Promise<void> {
    return removeExpired(this.runtime.records, this.guests.name, this.runtime.clock.now());
  }

  private standingOf(pass: string, guest: Guest | undefined): Standing {
    if (!guest || expiryOf(pass) <= this.runtime.clock.now())
      throw new ForbiddenError('This guest pass has expired.');
    return { conversationId: guest.conversationId, remaining: GUEST_MESSAGES - guest.sent };
  }
}
