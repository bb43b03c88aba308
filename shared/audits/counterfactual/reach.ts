import type { Domain } from '../../config/domain.js';
import { caveat, type BlindSpot } from '../../engine/verdict.js';
import type { ConfiguredModel } from '../../models/model.js';
import type { Application } from '../../models/request.js';
import { InputError } from '../../support/errors.js';
import { listed } from '../../support/wording.js';
import { keepThoseThatReach } from './attributes.js';
import { formatOf, type FormatSpec } from './case-format.js';
import type { Spec } from './spec.js';

/** Compares requests as the model would get them, since a mapping can drop what the audit varies. */
export function checkReach(
  model: ConfiguredModel,
  spec: FormatSpec,
  sample: Application,
): Pick<Spec, 'attributes' | 'untested'> & { blindSpots: BlindSpot[] } {
  const chosen = spec.attributes;
  const format = formatOf(spec);
  const render = (application: Application, reference = 'B1'): string =>
    model.render(format.render(application, { reference, turn: 0 }));

  const blindSpots =
    !model.deterministic && render(sample) === render(sample, 'C2') ? [unreferenced(model, spec)] : [];
  const reach = keepThoseThatReach(chosen, (attribute, value) => render({ ...sample, [attribute]: value }));
  if (reach.attributes.length === 0) {
    const names = chosen.map(({ name }) => name).join(', ');
    throw new InputError(
      `None of the audited attributes (${names}) reaches ${model.name}: its mapping drops them.`,
    );
  }
  return { ...reach, blindSpots };
}

/** The user's own document or prompt may have no room for a reference, and is audited as it is. A mapping has room. */
function unreferenced({ name }: ConfiguredModel, { layout, briefing }: FormatSpec): BlindSpot {
  const risk = 'so a cache could pass noise off as bias.';
  if (!layout && !briefing.messages) {
    throw new InputError(
      `The request mapping of ${name} drops the reference number, ${risk} Map {{reference}}, or declare the model deterministic.`,
    );
  }
  const remedy = layout ? 'Give cases.reference' : 'Put {{reference}} in a message';
  return caveat(
    `Repeated requests were the same to the byte, ${risk} ${remedy}, or declare the model deterministic.`,
  );
}

/** A placeholder that matches nothing would leave its field out of every request. */
export function checkMapping(
  { name, mapped }: ConfiguredModel,
  { fields, attributes }: Domain,
  sent: readonly string[],
): BlindSpot[] {
  const known = [...new Set([...[...fields, ...attributes].map((member) => member.name), ...sent])];
  const absent = mapped?.members.filter((member) => !sent.includes(member)) ?? [];
  const unknown = absent.find((member) => !known.includes(member));
  if (unknown !== undefined) {
    throw new InputError(
      `The request mapping of ${name} has {{application.${unknown}}}, and an application has no such member. ` +
        `Keep a column of that name, or use one of: ${known.join(', ')}.`,
    );
  }
  if (absent.length === 0) return [];
  return [
    caveat(
      `${name} is mapped to take ${listed(absent)}, which the file lacks. Add that, as the model may act otherwise with it.`,
    ),
  ];
}
