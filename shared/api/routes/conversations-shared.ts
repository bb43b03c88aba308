import { z } from 'zod';
import { hasRole, type Principal } from '../../accounts/principal.js';
import { MAX_TEXT_LENGTH } from '../../judging/assessment.js';
import { conversationSchema, messageSchema, type Conversation } from '../../chat/conversation.js';
import { judgingSchema } from '../../config/chat.js';
import type { Service } from '../../service/service.js';
import { ForbiddenError } from '../../support/errors.js';
import { idSchema } from '../schemas.js';

export const conversationView = conversationSchema.omit({ format: true });
export const messageView = messageSchema.omit({ format: true });

export const messageText = z.string().max(MAX_TEXT_LENGTH).regex(/\S/, 'is empty');
export const modelName = idSchema.describe('A configured model');

export const setupSchema = z.strictObject({
  title: z.string().min(1).max(200).optional(),
  model: modelName.optional(),
  settings: judgingSchema.partial().optional(),
});

export const readableConversation = (
  { chat }: Service,
  principal: Principal,
  id: string,
): Promise<Conversation> => chat.get(id, { id: principal.id, seesAll: hasRole(principal, 'compliance') });

export async function ownConversation(
  service: Service,
  principal: Principal,
  id: string,
): Promise<Conversation> {
  const conversation = await readableConversation(service, principal, id);
  if (conversation.owner === principal.id) return conversation;
  throw new ForbiddenError("Only a conversation's owner may write in it.");
}
