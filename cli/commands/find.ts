import type { Command } from 'commander';
import { paint, textTable } from '../../shared/reports/parts/terminal.js';
import { foundCaseSchema, type FoundCase } from '../../shared/review/find.js';
import { collect } from '../../shared/support/iterate.js';
import { withApi } from '../connect.js';
import { withCommonFlags, type CommonFlags } from '../options.js';
import { printResult } from '../output.js';
import { stateDecision } from '../review/describe-review.js';

function describe(caseId: string, cases: readonly FoundCase[]): string[] {
  if (cases.length === 0) return [`No audited case has the id "${caseId}".`];
  const applications = new Set(cases.map(({ application }) => application));
  return [
    ...textTable(
      ['Audit', 'Case', 'Verdict', 'Draft', 'Decision', 'Input'],
      cases.map(({ auditId, caseId: id, verdict, draft, signedOff, label, test, example }) => [
        auditId,
        id,
        paint.verdict(verdict),
        draft ?? 'none',
        stateDecision(signedOff, auditId),
        `${label}${test ? ' (test run)' : ''}${example ? ' (example)' : ''}`,
      ]),
    ),
    ...(applications.size > 1
      ? [`These are ${applications.size} different applications under one id, and each has its own decision.`]
      : []),
  ];
}

export function define(command: Command): void {
  withCommonFlags(command.argument('<case id>', "the application's id in its input")).action(
    async (caseId: string, flags: CommonFlags) => {
      const items = await withApi(flags, (api) =>
        collect(api.items('/v1/cases', foundCaseSchema, { caseId })),
      );
      printResult(flags, { items, nextCursor: null }, () => describe(caseId, items));
    },
  );
}
