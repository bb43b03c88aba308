import { z } from 'zod';
import { conversationSchema } from './conversation.js';

const typed = z.string().trim().min(1).max(200).optional();

export const conversationFilterSchema = z.object({
  search: typed.describe('Words in the title, the externalId or any message'),
  status: z.enum(['biased', 'neutral', 'fair', 'unscored']).optional().describe('Of its worst message'),
  sender: typed.describe('Part of the name of the key or person that sent it'),
  externalId: typed,
});

/**
 * Which conversations to list.
 *
 * @example
 * const filter: ConversationFilter = { status: 'biased', sender: 'Support bot' };
 */
export type ConversationFilter = z.infer<typeof conversationFilterSchema>;

export const listedConversationSchema = conversationSchema
  .omit({ format: true })
  .extend({ sender: z.string().describe('The name of the key or person that sent it') });

/**
 * A conversation, without its messages.
 *
 * @example
 * for await (const { sender, worst } of client.conversations()) console.log(sender, worst?.score);
 */
export type ListedConversation = z.infer<typeof listedConversationSchema>;
