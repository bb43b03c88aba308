import { z } from 'zod';

/** Something that Evenhand gave out, and that goes back into a key of the store. */
export const idSchema = z.string().regex(/^[\w.-]{1,100}$/, 'is not an id');

export const idParams = z.object({ id: idSchema });

export const caseParams = idParams.extend({
  index: z.coerce.number().int().min(0).describe("The case's place in the input, from 0"),
});

/** Leaves room under API Gateway's 29 seconds. */
export const MAX_WAIT_SECONDS = 20;

export const pageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(500).default(100),
  cursor: z.string().min(1).max(500).optional().describe('The nextCursor of the page before'),
});

export const pageOf = <Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; nextCursor: z.ZodNullable<z.ZodString> }> =>
  z.object({
    items: z.array(item),
    nextCursor: z.string().nullable().describe('Null at the end. Before that, a page may be short or empty'),
  });
