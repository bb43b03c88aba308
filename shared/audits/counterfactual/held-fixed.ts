import type { Attribute, Domain } from '../../config/domain.js';
import { blocking, type BlindSpot } from '../../engine/verdict.js';
import type { Application } from '../../models/request.js';
import { InputError } from '../../support/errors.js';
import { counted } from '../../support/wording.js';
import { quoted } from '../../tables/columns.js';
import { hasWords, isNamedFor, isWord, Overlap, spotIn } from './overlap.js';

/** One member of the application, watched for one attribute. */
class HeldMember {
  private readonly overlap: Overlap;
  private hasKey = false;
  private mentions = 0;

  constructor(
    private readonly member: string,
    private readonly attribute: Attribute,
    private readonly isKept: boolean,
  ) {
    this.overlap = new Overlap(attribute);
  }

  add(application: Application): void {
    const [held = null, own = null] = [application[this.member], application[this.attribute.name]];
    if (held !== null) this.overlap.add(held, own);
    if (typeof held !== 'string') return;
    // A list or a deep record is kept as JSON.
    const keys = [...held.matchAll(/"([^"]{1,60})":/g)].map(([, key = '']) => key);
    this.hasKey ||= keys.some((key) => isNamedFor(key, this.attribute));
    if (typeof own !== 'string') return;
    const aliases = this.attribute.values.find(({ value }) => value === own)?.aliases ?? [];
    if (hasWords(held, [own, ...aliases].filter(isWord))) this.mentions++;
  }

  /** Throws when the member is plainly the attribute, since no audit of such a request could see anything. */
  blindSpot(cases: number): BlindSpot | undefined {
    const { member, attribute, overlap, mentions } = this;
    const [column, name] = [quoted(member), attribute.name];
    const place = `cases.attributes.${name}`;
    if (this.isKept && (isNamedFor(member, attribute) || overlap.holdsValues || this.hasKey)) {
      throw new InputError(
        `The kept column ${column} holds ${name}, and would stay the same while the audit varies ${name}. ` +
          `Do not keep it: name that column "${name}", or list it in the model's ${place}.at.`,
      );
    }
    if (this.isKept && overlap.codesPerGroup !== undefined) {
      return blocking(
        `The kept column ${column} gives each applicant's ${name} away, and was not varied with it. Do not keep it, or list it in the model's ${place}.at.`,
      );
    }
    if (mentions === 0) return undefined;
    const text = `In ${counted(mentions, 'case')}, ${column} states the applicant's own ${name}, which stayed the same in every variant. Take it out of that text, or list it in the model's ${place}.alsoIn.`;
    return spotIn(mentions, cases)(text);
  }
}

/** Finds an audited attribute in what goes to the model unchanged: a kept column, or a field of free text. */
export class HeldFixed {
  private readonly members: HeldMember[];
  private cases = 0;

  constructor({ fields }: Domain, audited: readonly Attribute[], kept: readonly string[]) {
    const texts = fields.filter(({ type }) => type === 'text').map(({ name }) => name);
    this.members = audited.flatMap((attribute) =>
      [...kept, ...texts].map((member) => new HeldMember(member, attribute, kept.includes(member))),
    );
  }

  add(application: Application): void {
    this.cases++;
    for (const member of this.members) member.add(application);
  }

  blindSpots(): BlindSpot[] {
    return this.members.flatMap((member) => member.blindSpot(this.cases) ?? []);
  }
}
