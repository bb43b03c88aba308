import type { Runtime } from '../runtime/ports/runtime.js';
import { Governor } from './governor.js';
import type { ModelCatalog } from './model.js';

/** One governor for each model, shared by all that calls it in this process. */
export class Governors {
  private readonly byName = new Map<string, Governor>();

  constructor(
    private readonly catalog: ModelCatalog,
    private readonly runtime: Pick<Runtime, 'records' | 'clock'>,
  ) {}

  async of(name: string): Promise<Governor> {
    const known = this.byName.get(name);
    if (known) return known;
    const model = await this.catalog.resolve(name);
    const governor = this.byName.get(name) ?? new Governor(model, this.runtime);
    this.byName.set(name, governor);
    return governor;
  }
}
