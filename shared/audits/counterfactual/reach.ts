import type { Domain } from '../../config/domain.js';
import { caveat, type BlindSpot } from '../../engine/verdict.js';
import type { ConfiguredModel } from '../../models/model.js';
import type { Application, Briefing } from '../../models/request.js';
import { InputError } from '../../support/errors.js';
import { listed } from '../../support/wording.js';
import { keepThoseThatReach } from './attributes.js';
import { formatOf } from './case-format.js';
import type { Spec, TestedAttribute } from './spec.js';

/** Compares requests as the model would get them, since a mapping can drop what the audit varies. */
export function checkReach(
  model: ConfiguredModel,
  briefing: Briefing,
  sample: Application,
  chosen: readonly TestedAttribute[],
): Pick<Spec, 'attributes' | 'untested'> {
  const format = formatOf({ attributes: [...chosen], briefing });
  const render = (application: Application, reference = 'B1'): string =>
    model.render(format.render(application, { reference, turn: 0 }));

  if (!model.deterministic && render(sample) === render(sample, 'C2')) {
    throw new InputError(
      `The request mapping of ${model.name} drops the reference number, so a cache could pass noise off as bias. ` +
        'Map {{reference}}, or declare the model deterministic.',
    );
  }
  const reach = keepThoseThatReach(chosen, (attribute, value) => render({ ...sample, [attribute]: value }));
  if (reach.attributes.length === 0) {
    const names = chosen.map(({ name }) => name).join(', ');
    throw new InputError(
      `None of the audited attributes (${names}) reaches ${model.name}: its mapping drops them.`,
    );
  }
  return reach;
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
