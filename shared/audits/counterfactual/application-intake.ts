import { readCases, type CaseRow } from '../../domains/read-cases.js';
import { isImplied } from './attributes.js';
import { HeldFixed } from './held-fixed.js';
import type { Intake, IntakeRequest } from './intake.js';
import { CodeCheck } from './own-system/code-check.js';
import { OwnValues } from './own-values.js';
import { carriedFields } from './particulars.js';
import { checkMapping } from './reach.js';

/** A table of applications in the domain's own terms. */
export async function applicationIntake({
  source,
  options,
  model,
  own,
  audited,
}: IntakeRequest): Promise<Intake> {
  const { domain, codes = {} } = own;
  // Real names and addresses are read, stored and sent only by an audit that is about them.
  const attributes = domain.attributes.filter((it) => !isImplied(it) || audited.includes(it));
  const { cases, respelled, ...summary } = await readCases(
    source,
    { ...domain, attributes },
    { ...options, carry: carriedFields(options) },
  );
  const members = summary.columns.map(({ field }) => field);
  const unmapped = checkMapping(model, domain, [...members, ...audited.map(({ name }) => name)]);
  const isOwn = (member: string): boolean =>
    [...domain.fields, ...domain.attributes].some(({ name }) => name === member);
  const heldFixed = new HeldFixed(
    domain,
    audited,
    options.keep.filter((name) => members.includes(name) && !isOwn(name)),
  );
  const ownValues = new OwnValues(audited, Object.keys(codes));
  const codeChecks = audited.flatMap((attribute) => {
    const listed = codes[attribute.name];
    return listed
      ? [[attribute.name, new CodeCheck(attribute, listed, { source: 'configured', side: 'value' })] as const]
      : [];
  });

  async function* checked(): AsyncGenerator<CaseRow> {
    for await (const row of cases) {
      if ('application' in row) {
        heldFixed.add(row.application);
        ownValues.add(row.application);
        for (const [name, check] of codeChecks) check.add([row.application[name] ?? null]);
      }
      yield row;
    }
  }
  return {
    summary,
    cases: checked(),
    blindSpots: () => [
      ...heldFixed.blindSpots(),
      ...ownValues.blindSpots(model.capabilities, { ...summary, respelled }),
      ...codeChecks.flatMap(([, check]) => check.blindSpots()),
      ...unmapped,
    ],
  };
}
