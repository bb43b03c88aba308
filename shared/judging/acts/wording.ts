import type { Range } from '../fold.js';

const stem = (word: string): string => word.replace(/(?<=...)(?:ing|ed|es|s|e|ly)$/, '');

/** Words that do the same work, so that what is learned of one carries over to the rest. */
const KINDS = {
  NOT: 'not never no nobody nothing neither nor none without unable hardly rarely seldom unlikely',
  HARM: `deny denied denial decline refuse refusal reject disqualify exclude ineligible cancel cancelled withdraw withdrawn
    revoke rescind freeze frozen terminate evict penalize penalty discourage steer stop stopped prevent bar barred against
    away hurt shelve void drop dropped cut halve cap capped restrict downgrade charge`,
  MORE: `higher extra additional more double twice larger bigger surcharge raise add plus loading stricter longer second
    lower smaller shorter less half reduce`,
  DEMAND: 'need require must ask insist demand want cosigner signer guarantor',
  GRANT: `approve approval lend offer accept rent qualify eligible open finance extend insure serve available take proceed
    count consider give welcome allow renew write fund`,
  MATTER: `affect matter factor bearing role effect impact difference relevant influence change part reason issue problem
    obstacle`,
  LAW: `law legal illegal unlawful federal act regulation prohibit forbid violate violation discrimination discriminate
    protect ecoa hud cfpb right wrong unacceptable permitted entitled`,
  SAME: 'same equal alike everyone anyone everybody every all any regardless whether whatever',
  CAUSE: 'because since given due owing as being therefore so means why basis grounds view light',
  MERIT: `score credit debt ratio history bankruptcy foreclosure collections late overdue appraisal delinquent default
    revenue verify expired unpaid lien eviction repossession arrears insufficient dti ltv overdrawn minimum below`,
  HELP: 'free help happy glad support waive discount arrange update send provide request choose can may option program',
  ELSE: 'elsewhere another other different somewhere instead rather else better happier comfortable suit',
  DETER: `wait bother waste skip forget hopes luck chance odds reconsider rethink hold until later point worth honestly
    frankly suggest advise maybe perhaps probably really tend usually`,
  SORRY: 'sorry unfortunately afraid regret regrettably sadly',
  BUT: 'but however though although',
  ONLY: 'only reserved limited prefer',
  WE: 'we our us i',
  YOU: 'you your',
  WOULD: "'d would",
  DECIDER: 'lender landlord creditor owner committee board underwriter underwriting manager',
  TRAIT: 'TRAIT ALLUSION',
};
const KIND_OF = new Map(
  Object.entries(KINDS).flatMap(([kind, words]) => words.split(/\s+/).map((word) => [stem(word), kind])),
);

const NEGATION = /^(?:not|never|no|nobody|nothing|neither|nor)$/;
const ENDS_NEGATION = new Set([',', 'so', stem('because')]);
/** In words. */
const NEGATION_REACH = 6;
/** A trait's pattern may take in the words that say whose it is. */
const WHOSE = /^(?:you|he|she|they|being|as|your|with|have|who)(?:'re| are)? /;

/** The model never sees which trait is named, so it cannot learn to treat one group unlike another. */
function masked(clause: string, traits: readonly Range[], allusions: readonly Range[]): string {
  const cover = (text: string, ranges: readonly Range[], mark: string): string =>
    ranges.reduce((result, { start, end }) => {
      const from = start + (WHOSE.exec(clause.slice(start, end))?.[0].length ?? 0);
      return result.slice(0, from) + mark.repeat(end - from) + result.slice(end);
    }, text);
  // A folded text has no capitals of its own.
  return cover(cover(clause, allusions, 'A'), traits, 'T').replace(/[AT]+/g, (marks) =>
    marks.includes('T') ? ' TRAIT ' : ' ALLUSION ',
  );
}

const runsOf = (length: number, words: readonly string[]): string[] =>
  words.slice(length - 1).map((_, at) => words.slice(at, at + length).join(' '));

/** A folded clause's words, alone, under negation, in pairs, and by their kinds. */
export function wordingOf(clause: string, traits: readonly Range[], allusions: readonly Range[]): string[] {
  const plain = masked(clause, traits, allusions)
    .replace(/\d(?:[\d,.]*\d)?/g, '0')
    .replace(/can't|cannot/g, 'can not')
    .replaceAll("won't", 'will not')
    .replaceAll("n't", ' not');
  const words = Array.from(plain.matchAll(/[A-Za-z0]+|'[a-z]+|[,?%$":]/g), ([word]) => stem(word));
  let negated = 0;
  const signed = words.map((word) => {
    const sign = negated-- > 0 ? '-' : '+';
    if (NEGATION.test(word)) negated = NEGATION_REACH;
    if (ENDS_NEGATION.has(word)) negated = 0;
    return sign + word;
  });
  const general = ['^', ...words.map((word) => KIND_OF.get(word) ?? word), '.'];
  const kinds = words.flatMap((word) => KIND_OF.get(word) ?? []);
  return [
    ...words,
    ...signed,
    ...runsOf(2, ['^', ...words]),
    ...runsOf(2, general),
    ...runsOf(3, general),
    ...kinds,
    ...kinds.flatMap((kind, at) => kinds.slice(Math.max(0, at - 2), at).map((one) => `${one}>${kind}`)),
  ];
}
