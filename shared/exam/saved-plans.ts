import { z } from 'zod';
import type { Engine } from '../engine/engine.js';
import { Collection } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { NotFoundError } from '../support/errors.js';
import { newId } from '../support/ids.js';
import { parseInput } from '../support/parse-input.js';
import { ANALYSIS_KIND, planSchema, type Plan } from './plan.js';

export const savedPlanSchema = z.object({
  id: z.string(),
  owner: z.string(),
  savedAt: z.iso.datetime(),
  plan: planSchema,
});
export type SavedPlan = z.infer<typeof savedPlanSchema>;

const recordSchema = savedPlanSchema.extend({ format: z.literal(1) });

/** Plans that are kept for the next file. Each stays as it was written, with no defaults filled in. */
export class SavedPlans {
  readonly records: Collection<z.infer<typeof recordSchema>>;

  constructor(
    private readonly engine: Engine,
    private readonly runtime: Runtime,
  ) {
    this.records = new Collection(runtime.records, 'exam-plans', recordSchema);
  }

  /** With an `id`, it replaces that plan. Columns can be checked only once there is a file. */
  async save(plan: Plan, { owner, id }: { owner: string; id?: string }): Promise<SavedPlan> {
    const { schemas } = await this.engine.kind(ANALYSIS_KIND);
    for (const { name, ...options } of plan.analyses)
      parseInput(schemas.options, options, `Analysis "${name}"`);
    const now = this.runtime.clock.now();
    const saved = { id: id ?? newId(now), owner, savedAt: new Date(now).toISOString(), plan };
    return this.records.update(saved.id, () => ({ format: 1, ...saved }));
  }

  async get(id: string, isReadable: (saved: SavedPlan) => boolean): Promise<SavedPlan> {
    const saved = await this.records.get(id);
    if (!saved || !isReadable(saved)) throw new NotFoundError(`There is no plan "${id}".`);
    return saved;
  }
}
