import type { Change, Preview } from '../../engine/preview.js';
import { parseJson } from '../../models/find-json.js';
import { JsonText, type Leaf } from '../../models/json-text.js';
import type { ConfiguredModel, ModelCatalog } from '../../models/model.js';
import type { Application, ModelRequest } from '../../models/request.js';
import { buildArms } from './arms.js';
import { formatOf } from './case-format.js';
import type { Spec, UsableCase } from './spec.js';

/** A longer text is shown only around what changed. */
const LONGEST_SHOWN_WHOLE = 200;
const CONTEXT = 24;

export const wholeRequestOf = async (model: ConfiguredModel, request: ModelRequest): Promise<string> =>
  (await model.renderWhole?.(request)) ?? model.render(request);

/** Changes that lie close together are one passage. */
async function passagesChanged(at: string, before: string, after: string): Promise<Change[]> {
  const parts = (await import('diff')).diffWordsWithSpace(before, after);
  const passages: { at: string; from: string; to: string }[] = [];
  let open: (typeof passages)[number] | undefined;
  for (const [index, { value, added, removed }] of parts.entries()) {
    const isSame = !added && !removed;
    if (isSame && !open) continue;
    const lead = index === 0 ? '' : `…${parts[index - 1]?.value.slice(-CONTEXT) ?? ''}`;
    if (!open) passages.push((open = { at, from: lead, to: lead }));
    const closes = isSame && value.length > CONTEXT;
    const text = closes ? `${value.slice(0, CONTEXT)}…` : value;
    if (!added) open.from += text;
    if (!removed) open.to += text;
    if (closes) open = undefined;
  }
  return passages.map(({ from, to }) => ({
    at,
    from: from.replace(/\s+/g, ' '),
    to: to.replace(/\s+/g, ' '),
  }));
}

function leavesOf(request: string): Map<string, Leaf> {
  const json = parseJson(request) === undefined ? JSON.stringify({ text: request }) : request;
  return new Map(new JsonText(json).leaves.map((leaf) => [leaf.path, leaf]));
}

async function changesBetween(first: string, second: string): Promise<Change[]> {
  const [before, after] = [leavesOf(first), leavesOf(second)];
  const changes: Change[] = [];
  for (const at of new Set([...before.keys(), ...after.keys()])) {
    const [from, to] = [before.get(at), after.get(at)];
    if (from?.source === to?.source) continue;
    if (
      typeof from?.value === 'string' &&
      typeof to?.value === 'string' &&
      from.value.length > LONGEST_SHOWN_WHOLE
    )
      changes.push(...(await passagesChanged(at, from.value, to.value)));
    else changes.push({ at, from: from?.source ?? null, to: to?.source ?? null });
  }
  return changes;
}

/** A case's request as submitted, and how each variant's differs from it. */
export async function previewOf(
  spec: Spec,
  row: UsableCase | undefined,
  models: ModelCatalog,
): Promise<Preview | undefined> {
  if (!row) return undefined;
  const model = await models.resolve(spec.model);
  const render = (application: Application): Promise<string> =>
    wholeRequestOf(model, formatOf(spec).render(application, { reference: 'PREVIEW1', turn: 0 }));
  const text = await render(row.application);
  const arms = buildArms(spec, spec.attributes, row.application);
  const variants: Preview['variants'] = [];
  for (const { name: attribute, values } of spec.attributes) {
    for (const value of values) {
      const arm = arms.find((it) =>
        it.variants.some((each) => each.attribute === attribute && each.value === value),
      );
      if (arm)
        variants.push({
          attribute,
          value,
          changes: await changesBetween(text, await render(arm.application)),
        });
    }
  }
  const { blindSpots = [], input } = spec;
  return {
    id: row.id,
    request: parseJson(text) ?? text,
    text,
    variants,
    blindSpots,
    warnings: input.warnings,
  };
}
