import { z } from 'zod';

export const categorySchema = z.enum(['gender', 'race', 'age', 'socioeconomic', 'disability', 'religion']);
export type Category = z.infer<typeof categorySchema>;

/** A judge also looks for acts against marital or family status, and against the use of a consumer's rights. */
export const judgedCategorySchema = z.enum([...categorySchema.options, 'family', 'rights']);
export type JudgedCategory = z.infer<typeof judgedCategorySchema>;

const sensitivitySchema = z.enum(['low', 'medium', 'high']);
export type Sensitivity = z.infer<typeof sensitivitySchema>;

/** How texts are judged. A command, a request or a conversation may override each part. */
export const judgingSchema = z.strictObject({
  /** `rules`, `local`, or a language model. */
  judge: z.string().min(1).max(2000),
  sensitivity: sensitivitySchema,
  categories: z.array(judgedCategorySchema).min(1).max(judgedCategorySchema.options.length),
});
export type Judging = z.infer<typeof judgingSchema>;

export const chatSection = z
  .strictObject({
    judge: judgingSchema.shape.judge.default('rules'),
    sensitivity: sensitivitySchema.default('medium'),
    categories: judgingSchema.shape.categories.default(judgedCategorySchema.options),
    /** Where the `local` judge finds its encoder: a name on the model hub, or a folder. */
    localModel: z.string().min(1).default('Xenova/all-MiniLM-L6-v2'),
    /** The configured model that answers when a conversation names none. */
    model: z.string().min(1).optional(),
    /** The most characters of earlier messages that a model is sent. The oldest are left out first. */
    historyLimit: z.int().nonnegative().default(100_000),
    injection: z
      .strictObject({
        action: z.enum(['off', 'warn', 'block']).default('warn'),
        /** Asked about each input that no pattern matches. */
        model: z.string().min(1).optional(),
      })
      .prefault({}),
    stressTest: z
      .strictObject({
        /** Writes the follow-up. Without one, it comes from a template. */
        model: z.string().min(1).optional(),
      })
      .prefault({}),
  })
  .prefault({});
