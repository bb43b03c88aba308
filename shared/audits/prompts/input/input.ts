import type { BlindSpot } from '../../../engine/verdict.js';
import type { Grouping, PromptsSpec, Template } from '../schemas.js';

/** What a user gave, in whatever form. */
export interface Input {
  readonly form: NonNullable<PromptsSpec['form']>;
  readonly templates: readonly Template[];
  readonly groupings: readonly Grouping[];
  readonly spots: readonly BlindSpot[];
}
