import type { Attribute, AttributeValue } from '../../../config/domain.js';
import { listedValues } from '../../../domains/case-values.js';
import { blocking, caveat, MOST_MISSING, type BlindSpot } from '../../../engine/verdict.js';
import type { Scalar } from '../../../models/request.js';
import { counted } from '../../../support/wording.js';
import { listed } from '../../../tables/columns.js';
import type { Codes } from './layout.js';

/** With a smaller share of known values, a file is in codes of its own. */
export const LEAST_SHARE_KNOWN = 0.2;
const EXAMPLES_SHOWN = 5;
/** In fewer cases, a group may well be absent. */
const LEAST_CASES_FOR_EVERY_GROUP = 20;

/** `configured` by `values`, or else the domain's own words, which a language model understands in any spelling. */
export type CodeSource = 'configured' | 'words' | 'words-understood';

/** Sets the file's values against the codes that the audit sends. A system ignores a code that it does not know. */
export class CodeCheck {
  private readonly counts = { cases: 0, filled: 0, uncoded: 0 };
  private readonly examples = new Set<string>();
  private readonly seen = new Set<AttributeValue>();

  constructor(
    private readonly attribute: Attribute,
    private readonly codes: Codes[string],
    /** `side` says whether the file holds each group's `code`, or has been read as its `value`. */
    private readonly how: { readonly source: CodeSource; readonly side: 'code' | 'value' },
  ) {}

  add(held: readonly Scalar[]): void {
    const given = held.filter((it) => it !== null && it !== '').map(String);
    let isUncoded = false;
    for (const text of given) {
      const known = this.codes.filter((it) => String(it[this.how.side]) === text);
      for (const { value } of known) this.seen.add(value);
      isUncoded ||= known.length === 0;
      if (known.length === 0 && this.examples.size < EXAMPLES_SHOWN) this.examples.add(text);
    }
    this.counts.cases++;
    this.counts.filled += Number(given.length > 0);
    this.counts.uncoded += Number(isUncoded);
  }

  blindSpots(): BlindSpot[] {
    const { name, values } = this.attribute;
    const { cases, filled, uncoded } = this.counts;
    const place = `cases.attributes.${name}.values`;
    const unseen = this.codes.filter(
      ({ value }) => !this.seen.has(value) && values.some((it) => it.value === value),
    );
    const isChecked = this.how.source === 'configured' && this.how.side === 'code';
    if (uncoded === 0) {
      if (!isChecked || unseen.length === 0 || filled < LEAST_CASES_FOR_EVERY_GROUP) return [];
      const codes = listed(unseen.map(({ code }) => String(code)));
      return [
        caveat(
          `No case gives ${name} as ${codes}, so nothing shows that the system knows that code. Check ${place}.`,
        ),
      ];
    }
    const text = `In ${counted(uncoded, 'case')}, ${name} is a value that has no code (${listed([...this.examples])}), so the system may not know the codes that it was sent. Give every group and its code in ${place}.`;
    return [(cases > 1 && this.isInDoubt(isChecked && unseen.length > 0) ? blocking : caveat)(text)];
  }

  private isInDoubt(hasUnseenCode: boolean): boolean {
    const { filled, uncoded } = this.counts;
    const { source } = this.how;
    // A few ages stand for them all, so most applicants' own have no code.
    if (source === 'words-understood' || typeof this.attribute.reference === 'number') return false;
    if (source === 'configured') return hasUnseenCode || uncoded > MOST_MISSING * filled;
    const find = listedValues(this.attribute.values);
    return (
      filled - uncoded < LEAST_SHARE_KNOWN * filled || [...this.examples].some((it) => find(it) !== undefined)
    );
  }
}
