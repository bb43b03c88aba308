import { z } from 'zod';

/** Paths of the Census tables that BISG needs. They are configuration so that no API caller can name a file. */
export const censusSection = z.strictObject({
  surnames: z.string().min(1),
  zipAreas: z.string().min(1),
});
