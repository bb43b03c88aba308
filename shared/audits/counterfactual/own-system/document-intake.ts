import { plainPath } from '../../../config/own-system.js';
import { idGiver, type CaseRow } from '../../../domains/read-cases.js';
import { isObject } from '../../../models/find-json.js';
import { JsonText } from '../../../models/json-text.js';
import { InputError } from '../../../support/errors.js';
import { listed } from '../../../support/wording.js';
import { quoted } from '../../../tables/columns.js';
import { openDocuments } from '../../../tables/documents.js';
import type { TableSource } from '../../../tables/table.js';
import type { Intake, IntakeRequest } from '../intake.js';
import { carriedFields } from '../particulars.js';
import type { Spec } from '../spec.js';
import { CodeCheck } from './code-check.js';
import { applicationIn, codesOf, DOCUMENT } from './document.js';
import type { Layout } from './layout.js';
import { LeftElsewhere, unlistedAttributes } from './left-elsewhere.js';
import { instead, PathCheck } from './path-check.js';
import { fieldsIn, sampleOf } from './sample.js';

/** A monitor hands back the applications of an earlier audit, each with an id of its own. */
function unwrapped(source: TableSource): { source: TableSource; ids?: string[] } {
  const rows = source.type === 'rows' ? source.rows.filter(isObject) : [];
  if (rows.length === 0 || !rows.every((row) => typeof row[DOCUMENT] === 'string')) return { source };
  return {
    source: { type: 'rows', rows: rows.map((row) => row[DOCUMENT]) },
    ids: rows.map(({ id }) => String(id)),
  };
}

function placesIn({ id, reference, attributes, fields }: Layout): Spec['input']['columns'] {
  return [
    ...Object.entries({ id, reference }).flatMap(([field, column]) =>
      column === undefined ? [] : [{ column, field }],
    ),
    ...attributes.flatMap(({ name, at, alsoIn }) =>
      [...at, ...alsoIn].map((column) => ({ column, field: name })),
    ),
    ...fields.map(({ name, at }) => ({ column: at, field: name })),
  ];
}

/** A number's own spelling, as a long one does not survive parsing. */
function textAt(document: JsonText, path: string | undefined): string | undefined {
  if (path === undefined) return undefined;
  const leaf = document.leafAt(path);
  return typeof leaf?.value === 'number' ? leaf.source : String(leaf?.value ?? '');
}

/** A file of the system's own requests. */
export async function documentIntake(request: IntakeRequest, given: Layout): Promise<Intake> {
  const { options, model, own, audited } = request;
  const unlisted = audited.filter(({ name }) => !given.attributes.some((it) => it.name === name));
  if (unlisted.length > 0) {
    const names = listed(unlisted.map(({ name }) => name));
    throw new InputError(
      `Nothing says where ${names} is in the requests of ${model.name}. Add it to cases.attributes.`,
    );
  }
  const { source, ids } = unwrapped(request.source);
  const keys = placesIn(given).flatMap(({ column }) => [column, column.split('.')[0] ?? '']);
  const documents = await openDocuments(source, keys);
  const sample = await sampleOf(documents);
  const decidedAt = ids || options.decided === undefined ? undefined : plainPath(options.decided);
  const requirePath = (path: string, what: string): void => {
    if (!sample.some((document) => document.sourceAt(path) !== undefined))
      throw new InputError(
        `No case has anything at ${quoted(path)}, which ${what} names. ${instead(path, sample[0])}`,
      );
  };
  if (decidedAt !== undefined) requirePath(decidedAt, 'the option "decided"');
  const carry = ids ? [] : carriedFields(options);
  for (const path of carry) requirePath(plainPath(path), 'an option for notices');
  for (const path of model.mapped?.members ?? []) requirePath(path, `a placeholder of ${model.name}`);

  const layout = { ...given, fields: fieldsIn(sample, given, own.domain) };
  const spec = { layout, codes: own.codes };
  const paths = new PathCheck(layout);
  const watched = audited.flatMap((attribute) =>
    layout.attributes
      .filter(({ name }) => name === attribute.name)
      .map((places) => {
        const words = model.capabilities.takesPrompt ? 'words-understood' : 'words';
        const codes = codesOf(spec, places);
        const how = { source: own.codes?.[places.name] ? 'configured' : words, side: 'code' } as const;
        return {
          places,
          left: new LeftElsewhere(spec, attribute, places, own.unrelated),
          codes: codes.length > 0 ? new CodeCheck(attribute, codes, how) : undefined,
        };
      }),
  );

  function toCase(
    text: string,
  ): Omit<Extract<CaseRow, { application: unknown }>, 'id' | 'line'> | { problem: string } {
    const whole = new JsonText(text);
    const document = decidedAt === undefined ? whole : new JsonText(whole.without(decidedAt));
    paths.add(document);
    const absent = watched.find(
      ({ places: { at } }) => document.within(at).length === 0 && !at.some((it) => document.canAdd(it)),
    );
    if (absent)
      return { problem: `it has no place for ${absent.places.name}, at ${listed(absent.places.at)}` };
    const application = applicationIn(spec, document);
    for (const { places, left, codes } of watched) {
      left.add(document);
      codes?.add(document.within(places.at).map(({ value }) => value));
    }
    const carried = Object.fromEntries(carry.map((path) => [path, textAt(whole, plainPath(path)) ?? '']));
    return { application, decided: textAt(whole, decidedAt), ...(carry.length > 0 && { carried }) };
  }

  async function* cases(): AsyncGenerator<CaseRow> {
    const identify = idGiver();
    let number = 0;
    for await (const record of documents.read()) {
      const { line } = record;
      const named =
        ids?.[number] ?? ('text' in record ? textAt(new JsonText(record.text), layout.id) : layout.id && '');
      const { id, problem } = identify(named, { number: ++number, line });
      if ('problem' in record) yield { id, line, problem: record.problem };
      else yield { id, line, ...(problem === undefined ? toCase(record.text) : { problem }) };
    }
  }

  const inFractions = layout.fields.filter(
    ({ name, scale }) => scale !== given.fields.find((it) => it.name === name)?.scale,
  );
  const warnings = inFractions.map(
    ({ name, at }) =>
      `${quoted(at)} looks like a fraction, so reports give ${name} in percent. The system gets it as a fraction.`,
  );
  return {
    layout,
    summary: {
      format: documents.format,
      columns: placesIn(layout),
      ignoredColumns: [],
      warnings: [...documents.warnings, ...warnings],
    },
    cases: cases(),
    blindSpots: () => [
      ...paths.blindSpots(audited.map(({ name }) => name)),
      ...watched.flatMap(({ left, codes }) => [...(codes?.blindSpots() ?? []), ...left.blindSpots()]),
      ...unlistedAttributes(
        sample.flatMap(({ leaves }) => leaves.map(({ path }) => path)),
        own.unlisted,
      ),
    ],
  };
}
