import { z } from 'zod';
import { parseInput } from '../../support/parse-input.js';
import { countRows, type RowCounter } from '../../tables/count-rows.js';
import { isMissing } from '../../tables/numbers.js';
import type { Cells, TableSource } from '../../tables/table.js';
import type { Variable } from '../../tables/variable.js';
import { outcomesOptionsSchema, type OutcomesOptions } from './options.js';
import { attributeGrouping, IMPOSSIBLE_AGE } from './study/attribute-grouping.js';
import { groupColumns } from './study/group-columns.js';
import type { Grouping } from './study/groupings.js';
import { NO_OUTCOME, outcomeColumn, plainMeanings } from './study/label.js';
import { meansNoDecision, outcomeKey } from './study/outcome-words.js';
import type { Source } from './study/source.js';
import { openSource } from './study/study.js';
import { BLANK } from './study/unknown-groups.js';
import { LabelValues } from './tally/label-values.js';

const valueShape = { value: z.string().describe('Empty for a blank cell'), rows: z.int() };

export const outcomesPreviewSchema = z.object({
  outcome: z
    .object({
      column: z.string(),
      values: z.array(
        z.object({
          ...valueShape,
          meaning: z
            .enum(['favorable', 'unfavorable', 'undecided', 'missing'])
            .optional()
            .describe('Absent if a person must say'),
        }),
      ),
    })
    .nullable()
    .describe('Null if no column was named, and none has a usual name'),
  groups: z.array(
    z.object({
      column: z.string(),
      unknown: z.array(z.object(valueShape)).describe('Values that are read as no group, and might name one'),
    }),
  ),
});
export type OutcomesPreview = z.infer<typeof outcomesPreviewSchema>;
type OutcomeValue = NonNullable<OutcomesPreview['outcome']>['values'][number];

class ValueCounter implements RowCounter {
  readonly needsLines = false;
  private readonly outcomes: LabelValues;
  private readonly unknowns: Map<string, number>[];

  constructor(
    private readonly source: Source,
    private readonly outcome: Variable | undefined,
    private readonly groupings: readonly Grouping[],
  ) {
    this.outcomes = new LabelValues(outcome?.name ?? '');
    this.unknowns = groupings.map(() => new Map<string, number>());
  }

  add(_view: number, cells: Cells, rows: number): void {
    if (this.outcome)
      this.outcomes.add({ text: this.source.textOf(this.outcome, cells), meaning: NO_OUTCOME }, rows);
    for (const [index, counts] of this.unknowns.entries()) {
      const { code, excuse } = this.groupings[index]?.membersOf(cells)[0]?.unknownAs ?? {};
      if (code === undefined || code === IMPOSSIBLE_AGE || excuse === 'hmda') continue;
      const value = code === BLANK ? '' : code;
      counts.set(value, rows + (counts.get(value) ?? 0));
    }
  }

  addProblem(): void {
    // The audit lists these rows.
  }

  finish(): OutcomesPreview {
    const { outcome } = this;
    return {
      outcome: outcome ? { column: outcome.name, values: this.outcomeValues(outcome) } : null,
      groups: this.groupings.map(({ name }, index) => ({
        column: name,
        unknown: [...(this.unknowns[index] ?? [])]
          .map(([value, rows]) => ({ value, rows }))
          .sort(commonestFirst),
      })),
    };
  }

  private outcomeValues(outcome: Variable): OutcomeValue[] {
    const plainMeaning = plainMeanings(this.source, outcome);
    function meaningOf(text: string): OutcomeValue['meaning'] {
      if (isMissing(text)) return 'missing';
      const plain = plainMeaning(outcomeKey(text));
      if (typeof plain === 'boolean') return plain ? 'favorable' : 'unfavorable';
      return plain !== undefined || meansNoDecision(text) ? 'undecided' : undefined;
    }
    // Spellings that the audit reads alike are one choice.
    const byKey = new Map<string, OutcomeValue>();
    for (const { text, spelling, rows } of this.outcomes.values) {
      const entry = byKey.get(outcomeKey(text)) ?? {
        value: text && spelling,
        rows: 0,
        meaning: meaningOf(text),
      };
      byKey.set(outcomeKey(text), { ...entry, rows: entry.rows + rows });
    }
    return [...byKey.values()].sort(commonestFirst);
  }
}

const commonestFirst = (a: { value: string; rows: number }, b: typeof a): number =>
  b.rows - a.rows || (a.value < b.value ? -1 : 1);

/** What an audit would take as its groups and outcome, with the values of every row, for a person to choose from. */
export async function previewOutcomes(
  input: TableSource,
  named: Partial<Pick<OutcomesOptions, 'outcome' | 'groups' | 'encoding'>>,
): Promise<OutcomesPreview> {
  const options = parseInput(outcomesOptionsSchema, named, 'Query');
  const source = await openSource(input, options);
  const outcome = outcomeColumn(source, options.outcome);
  const groupings = groupColumns(source, options).taken.map((column) =>
    attributeGrouping(source, column, {}),
  );
  const columns = [outcome, ...groupings].flatMap((each) => each?.sources ?? []);
  const newCounter = (): ValueCounter => new ValueCounter(source, outcome, groupings);
  return (
    columns.length === 0 ? newCounter() : await countRows(source.table, [{ columns }], newCounter)
  ).finish();
}
