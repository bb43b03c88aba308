import type { Job } from '../../runtime/ports/runtime.js';
import type { CensusTables } from './bisg/tables.js';
import { observe, type Observation } from './observe.js';
import type { Spec } from './spec.js';
import { openStudy } from './study/study.js';

/** Every pass over the table, with its regressions. */
export const job: Job<{ path: string; spec: Spec; census?: CensusTables }, Observation> = {
  module: 'shared/audits/outcomes/observe-file.js',
  run: async ({ path, spec, census }) =>
    observe(await openStudy({ type: 'path', path, name: spec.table.name }, spec.options, spec), census),
};
