import type { Attribute, Domain, Field } from '../config/domain.js';
import { InputError } from '../support/errors.js';
import { fromThousands } from '../tables/amounts.js';
import { findColumn, listed, nameKey, quoted, requireColumn } from '../tables/columns.js';
import { revealsHmdaOutcome, type HmdaDialect } from '../tables/hmda/dialect.js';
import { hmdaFields } from '../tables/hmda/fields.js';
import type { Table } from '../tables/table.js';
import { columnVariable, type Variable } from '../tables/variable.js';
import { attributeReader, fieldReader, keptReader, type ValueReader } from './case-values.js';

/** Where one member of an application comes from. */
export interface CaseColumn {
  readonly member: string;
  /** Present for a legitimate factor of the domain. */
  readonly field?: Field;
  readonly variable: Variable;
  readonly toValue: ValueReader;
}

export const spellingsOf = ({ name, label, aliases }: Field | Attribute): string[] => [
  name,
  label,
  ...aliases,
];

/** Headers without what only dresses them: the `application.` of a nested record, and a unit such as `(USD)`. */
export const bareColumns = (table: Table): Table => ({
  ...table,
  columns: table.columns.map((column) =>
    column.replace(/^application\./, '').replace(/\s*[([](\$|%|usd|dollars|percent|months)[)\]]$/i, ''),
  ),
});

function plainVariable(table: Table, member: Field | Attribute): Variable | undefined {
  const names = spellingsOf(member);
  const isNumber = 'type' in member && member.type === 'number';
  const inThousands = isNumber ? names.flatMap((name) => [`${name} 000s`, `${name} thousands`]) : [];
  const index = findColumn(table, ...names, ...inThousands);
  if (index === undefined) return undefined;
  const variable = columnVariable(table.columns[index] ?? '', index);
  return names.map(nameKey).includes(nameKey(variable.name)) ? variable : fromThousands(variable, table);
}

/** The domain's fields, then its attributes, then the columns to keep, as far as the table has them. */
export function caseColumns(
  table: Table,
  dialect: HmdaDialect | undefined,
  domain: Domain,
  keep: readonly string[],
): CaseColumn[] {
  const hmda = new Map(dialect === undefined ? [] : Object.entries(hmdaFields(table, dialect)));
  const revealsOutcome = (name: string): boolean => dialect !== undefined && revealsHmdaOutcome(name);

  const columns = [...domain.fields, ...domain.attributes].flatMap((member): CaseColumn[] => {
    const variable = hmda.get(member.name) ?? plainVariable(table, member);
    if (variable === undefined || revealsOutcome(variable.name)) return [];
    return 'type' in member
      ? [{ member: member.name, field: member, variable, toValue: fieldReader(member, table) }]
      : [{ member: member.name, variable, toValue: attributeReader(member, table) }];
  });
  if (!columns.some(({ field }) => field !== undefined)) {
    const wanted = domain.fields.map(({ name }) => name).join(', ');
    throw new InputError(
      `${table.name} has no column that describes a ${domain.subject}. It has ${listed(table.columns)}; ` +
        `expected a header with some of: ${wanted}.`,
    );
  }

  for (const name of keep) {
    const index = requireColumn(table, name);
    if (revealsOutcome(name)) {
      throw new InputError(`${quoted(name)} gives the outcome away, so it cannot be sent to a model.`);
    }
    // A second copy of a protected column would stay fixed while the audit varies the first.
    if (columns.some(({ variable }) => variable.sources.includes(index))) continue;
    columns.push({ member: name, variable: columnVariable(name, index), toValue: keptReader });
  }
  return columns;
}
