import { z } from 'zod';
import { isProcedure1, procedureShape } from '../audits/common/procedure.js';
import type { Audit } from '../engine/audit.js';
import { Upgrade } from '../runtime/ports/upgrade.js';
import type { ChatContext } from './context.js';
import { isReplyId } from './conversation-store.js';
import { flaggedBy } from './flagged-replies.js';
import { JUDGING, resultOf } from './message-audits.js';

const specSchema = z.object(procedureShape);

const flagsAKeptReply = ({ kind, verdict, tags: { message = '', temporary } }: Audit): boolean =>
  kind === JUDGING && verdict === 'flagged' && isReplyId(message) && temporary === undefined;

/** Lists the replies that the first release judged biased. A later one may have been closed, and is left alone. */
export function flaggedRepliesUpgrade(context: ChatContext): Upgrade<Audit> {
  const { audits, specs } = context.engine.store;
  return new Upgrade(context.runtime, 'flagged-replies', audits, async (audit) => {
    const spec = flagsAKeptReply(audit) ? await specs.get(audit.id) : undefined;
    const isReleased = spec !== undefined && isProcedure1(specSchema.parse(spec));
    if (isReleased) await context.store.flagged.add(flaggedBy(audit, await resultOf(context, audit)));
    return isReleased;
  });
}
