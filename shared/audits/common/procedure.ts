import { z } from 'zod';

/**
 * The rules by which an audit reads its input and its replies, and concludes. They are frozen in its spec, so that
 * a stored audit keeps its verdict and still verifies. A spec with no number is under procedure 1.
 */
export const PROCEDURE = 2;

export const procedureShape = { procedure: z.literal(PROCEDURE).optional() };
export type Procedure = z.infer<z.ZodObject<typeof procedureShape>>;

export const isProcedure1 = ({ procedure }: Procedure): boolean => procedure === undefined;
