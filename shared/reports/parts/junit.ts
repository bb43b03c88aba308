import type { AnyIterable } from '../../support/iterate.js';
import { escapeMarkup } from './html.js';

export interface Check {
  readonly group: string;
  readonly name: string;
  readonly verdict: string;
  readonly message?: string;
}

type Outcome = 'passed' | 'failure' | 'error' | 'skipped';

/** A build follows the audit's verdict, so a part that the verdict already allows for is only skipped. */
function outcomeOf({ verdict }: Check, overall: string): Outcome {
  if (verdict === 'not-detected') return 'passed';
  if (verdict === 'flagged') return overall === 'flagged' ? 'failure' : 'skipped';
  return overall === 'inconclusive' || overall === 'failed' ? 'error' : 'skipped';
}

/** `checks` is read twice, because the totals come first. */
export async function* junitXml(overall: Check, checks: () => AnyIterable<Check>): AsyncGenerator<string> {
  async function* all(): AsyncGenerator<Check> {
    yield overall;
    yield* checks();
  }
  const totals = { passed: 0, failure: 0, error: 0, skipped: 0 };
  for await (const check of all()) totals[outcomeOf(check, overall.verdict)]++;
  const { passed, failure, error, skipped } = totals;
  const counts = `tests="${passed + failure + error + skipped}" failures="${failure}" errors="${error}"`;

  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="evenhand" ${counts}>\n`;
  yield `<testsuite name="${escapeMarkup(overall.group)}" ${counts} skipped="${skipped}">\n`;
  for await (const check of all()) {
    const outcome = outcomeOf(check, overall.verdict);
    const message = escapeMarkup([check.verdict, check.message].filter(Boolean).join(': '));
    const detail = outcome === 'passed' ? '' : `<${outcome} message="${message}"/>`;
    yield `<testcase classname="${escapeMarkup(check.group)}" name="${escapeMarkup(check.name)}">${detail}</testcase>\n`;
  }
  yield '</testsuite>\n</testsuites>\n';
}
