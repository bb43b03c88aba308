import type { Domain } from '../../../config/domain.js';
import { LARGEST_LIKELY_FRACTION } from '../../../domains/case-units.js';
import { JsonText } from '../../../models/json-text.js';
import { InputError } from '../../../support/errors.js';
import type { Documents } from '../../../tables/documents.js';
import { numberAt } from './document.js';
import type { Layout } from './layout.js';

const SAMPLE_SIZE = 500;

/** The first usable documents. There is at least one. */
export async function sampleOf(documents: Documents): Promise<[JsonText, ...JsonText[]]> {
  const sample: JsonText[] = [];
  let fault: string | undefined;
  for await (const record of documents.read()) {
    if ('problem' in record) fault ??= `No row can be used. Line ${record.line}: ${record.problem}`;
    else if (sample.push(new JsonText(record.text)) === SAMPLE_SIZE) break;
  }
  const [first, ...others] = sample;
  if (!first) throw new InputError(fault ?? `${documents.name} has no rows.`);
  return [first, ...others];
}

/**
 * The layout's fields, and any top-level key that has a field's very name. Each gets the scale that puts it in the
 * domain's unit, since limits and remedies are in percent and many systems take fractions.
 */
export function fieldsIn(sample: readonly JsonText[], { fields }: Layout, domain: Domain): Layout['fields'] {
  const namesakes = domain.fields
    .filter(({ name }) => !fields.some((it) => it.name === name || it.at === name))
    .filter(({ name }) => sample.some((document) => document.leafAt(name)))
    .map(({ name }) => ({ name, at: name, scale: undefined }));
  return [...fields, ...namesakes].map((field) => {
    const isPercent = domain.fields.some(({ name, unit }) => name === field.name && unit === 'percent');
    if (field.scale !== undefined || !isPercent) return field;
    const numbers = sample.flatMap((document) =>
      document.within([field.at]).flatMap((leaf) => numberAt(leaf) ?? []),
    );
    const small = numbers.filter((number) => number > 0 && number <= LARGEST_LIKELY_FRACTION);
    return small.length > numbers.length / 2 ? { ...field, scale: 100 } : field;
  });
}
