export { writeExampleBatch } from './example-batch.js';
export { imageKind } from './kind.js';
export { questionListSchema } from './questions.js';
export {
  escalationSchema,
  ImageRatings,
  imageRatingSchema,
  ratingRequestSchema,
  type Escalation,
} from './ratings.js';
export { imageOptionsSchema, type ImageResult } from './schemas.js';
