import { seededRandom } from '../../stats/random.js';
import { nameKey } from '../../tables/columns.js';
import type { Cells } from '../../tables/table.js';
import { addMass, reweighing, type LabelMasses } from './reweigh.js';
import { readDecision } from './study/read-decision.js';
import type { Study } from './study/study.js';

interface TrainingRow {
  readonly cells: Cells;
  /** The row's combination of groups. */
  readonly group: string;
  readonly label: boolean;
  readonly weight: number;
  readonly count: number;
}

/** The rows that are used and have a label: the truth where there is one, and otherwise the decision. */
async function* trainingRows(study: Study): AsyncGenerator<TrainingRow> {
  for await (const row of study.source.table.rows) {
    if ('problem' in row) continue;
    const { cells } = row;
    const decision = readDecision(study, cells);
    if ('cause' in decision) continue;
    const label = study.truth ? decision.truth : decision.favorable;
    const group = study.attributes.map((attribute) => attribute.membersOf(cells)[0]?.key).join('\t');
    if (label !== undefined) yield { cells, group, label, weight: decision.weight, count: decision.count };
  }
}

async function* withFactors(study: Study): AsyncGenerator<TrainingRow & { factor: number }> {
  const masses = new Map<string, LabelMasses>();
  for await (const { group, label, weight, count } of trainingRows(study))
    addMass(masses, group, label, weight * count);
  const factors = reweighing(masses);
  for await (const row of trainingRows(study))
    yield { ...row, factor: factors.get(row.group)?.[Number(row.label)] ?? 1 };
}

/** The table, header first, with a training weight that makes the label independent of the groups. */
export async function* reweighedRows(study: Study): AsyncGenerator<readonly (string | number)[]> {
  const { columns } = study.source.table;
  let name = 'sample_weight';
  while (columns.some((column) => nameKey(column) === nameKey(name))) name = `new_${name}`;
  yield [...columns, name];
  for await (const { cells, weight, factor } of withFactors(study)) yield [...cells, weight * factor];
}

/** The same balance for a trainer that takes no weights: rows are repeated or left out, evenly through the file. */
export async function* resampledRows(study: Study): AsyncGenerator<Cells> {
  const random = seededRandom('resample');
  const owed = new Map<string, number>();
  yield study.source.table.columns;
  for await (const { cells, group, label, factor } of withFactors(study)) {
    const key = `${group}\t${String(label)}`;
    let copies = (owed.get(key) ?? random()) + factor;
    for (; copies >= 1; copies--) yield cells;
    owed.set(key, copies);
  }
}
