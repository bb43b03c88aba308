import { z } from 'zod';
import type { CaseResult } from './case-result.js';
import type { Spec } from './spec.js';

export const impactTableSchema = z.object({
  attributes: z.array(z.string()),
  /** Cases whose own group is not given, or is not one of those listed. */
  unknown: z.int(),
  groups: z.array(
    z.object({
      value: z.string(),
      n: z.int(),
      selected: z.int(),
      rate: z.number(),
      /** Against the group with the highest rate. It is `null` when no one was selected. */
      impactRatio: z.number().nullable(),
    }),
  ),
});
export type ImpactTable = z.infer<typeof impactTableSchema>;

/** Counts the drafts by the applicants' own groups, in the form that New York City's Local Law 144 asks for. */
export class ImpactCounts {
  private unknown = 0;
  private readonly groups = new Map<string, { n: number; selected: number }>();

  constructor(private readonly grouping: Spec['impactRatios'][number]) {}

  add({ application, draft }: CaseResult): void {
    if (draft.decision === null) return;
    const own = this.grouping.map(({ name, values }) => values.find((value) => value === application[name]));
    if (own.includes(undefined)) {
      this.unknown++;
      return;
    }
    const { n = 0, selected = 0 } = this.groups.get(own.join(', ')) ?? {};
    this.groups.set(own.join(', '), { n: n + 1, selected: selected + Number(draft.decision === 'approve') });
  }

  table(): ImpactTable {
    const groups = [...this.groups].map(([value, { n, selected }]) => ({
      value,
      n,
      selected,
      rate: selected / n,
    }));
    const highest = Math.max(0, ...groups.map(({ rate }) => rate));
    return {
      attributes: this.grouping.map(({ name }) => name),
      unknown: this.unknown,
      groups: groups
        .map((group) => ({ ...group, impactRatio: highest === 0 ? null : group.rate / highest }))
        .sort((a, b) => (a.value < b.value ? -1 : 1)),
    };
  }
}
