import type { Attribute } from '../../config/domain.js';
import type { CaseFile } from '../../domains/read-cases.js';
import { blocking, caveat, type BlindSpot } from '../../engine/verdict.js';
import type { Capabilities } from '../../models/model.js';
import type { Application } from '../../models/request.js';
import { listed, quoted } from '../../tables/columns.js';
import { isImplied } from './attributes.js';
import { isNamedFor } from './overlap.js';
import { LEAST_SHARE_KNOWN } from './own-system/code-check.js';

const EXAMPLES_SHOWN = 3;

interface Tally {
  readonly attribute: Attribute;
  readonly unknown: Set<string>;
  filled: number;
  known: number;
}

/**
 * Sets the way that the file gives each audited attribute against the way that the audit sends it. A language
 * model understands either. An endpoint may know only the file's, and then sees no difference between the variants.
 */
export class OwnValues {
  private readonly tallies: Tally[];
  private cases = 0;

  /** `coded` are the attributes that the model's configuration gives codes for. */
  constructor(
    audited: readonly Attribute[],
    private readonly coded: readonly string[],
  ) {
    this.tallies = audited.map((attribute) => ({ attribute, unknown: new Set(), filled: 0, known: 0 }));
  }

  add(application: Application): void {
    this.cases++;
    for (const tally of this.tallies) {
      const { name, values, notProvided } = tally.attribute;
      const own = application[name] ?? null;
      if (own === null) continue;
      tally.filled++;
      if (own === notProvided || values.some(({ value }) => value === own)) tally.known++;
      else if (tally.unknown.size < EXAMPLES_SHOWN) tally.unknown.add(String(own));
    }
  }

  blindSpots(
    { answersQuestions, takesPrompt }: Capabilities,
    { ignoredColumns, respelled }: Pick<CaseFile, 'ignoredColumns' | 'respelled'>,
  ): BlindSpot[] {
    if (!answersQuestions || takesPrompt) return [];
    const spot = this.cases > 1 ? blocking : caveat;
    return this.tallies.flatMap(({ attribute, unknown, filled, known }) => {
      const { name, reference } = attribute;
      const skipped = ignoredColumns.find((column) => isNamedFor(column, attribute));
      if (filled === 0 && skipped !== undefined) {
        return spot(
          `The column ${quoted(skipped)} looks like ${name}, and was not read. The audit varied a field "${name}" instead. ` +
            `List it in the model's cases.attributes.${name}.at, or name the column "${name}" if the model reads it from there.`,
        );
      }
      if (typeof reference !== 'string' || isImplied(attribute) || this.coded.includes(name)) return [];
      if (known < LEAST_SHARE_KNOWN * filled) {
        return spot(
          `The file gives ${name} as ${listed([...unknown])}, and the audit sent words such as ${quoted(reference)}, which the ` +
            `model may not know. Give each group's code in the model's cases.attributes.${name}.values.`,
        );
      }
      const example = respelled.find((it) => it.member === name);
      if (!example) return [];
      return caveat(
        `The file's ${quoted(example.given)} was sent as ${quoted(example.sent)}. Check that the model knows that spelling of ${name}, or give its own in cases.attributes.${name}.values.`,
      );
    });
  }
}
