/** HMDA's derived race, ethnicity and sex, from the codes of the applicant and the co-applicant. */
export type Derivation = (applicant: readonly string[], coApplicant: readonly string[]) => string;

const WHITE = 'White';
const JOINT = 'Joint';

/** A subcategory's code starts with its category's digit: 21, Asian Indian, is Asian. */
const RACES = new Map([
  ['1', 'American Indian or Alaska Native'],
  ['2', 'Asian'],
  ['3', 'Black or African American'],
  ['4', 'Native Hawaiian or Other Pacific Islander'],
  ['5', WHITE],
]);

function raceOf(codes: readonly string[]): string | undefined {
  const races = new Set(codes.flatMap((code) => RACES.get(code.charAt(0)) ?? []));
  const [minority, another] = [...races].filter((race) => race !== WHITE);
  if (another !== undefined) return '2 or more minority races';
  return minority ?? (races.has(WHITE) ? WHITE : undefined);
}

export const deriveRace: Derivation = (applicant, coApplicant) => {
  const [own, other] = [raceOf(applicant), raceOf(coApplicant)];
  if (own === undefined) return 'Race Not Available';
  return other !== undefined && (own === WHITE) !== (other === WHITE) ? JOINT : own;
};

const HISPANIC = 'Hispanic or Latino';
const NOT_HISPANIC = 'Not Hispanic or Latino';

function ethnicityOf(codes: readonly string[]): string | undefined {
  if (codes.some((code) => code.startsWith('1'))) return HISPANIC;
  return codes.includes('2') ? NOT_HISPANIC : undefined;
}

export const deriveEthnicity: Derivation = (applicant, coApplicant) => {
  const [own, other] = [ethnicityOf(applicant), ethnicityOf(coApplicant)];
  if (own === undefined) return 'Ethnicity Not Available';
  return other !== undefined && other !== own ? JOINT : own;
};

/** Code 6 is a person who chose both. */
const SEXES = new Map([
  ['1', 'Male'],
  ['2', 'Female'],
  ['6', JOINT],
]);

export const deriveSex: Derivation = ([applicant = ''], [coApplicant = '']) => {
  const [own, other] = [SEXES.get(applicant), SEXES.get(coApplicant)];
  if (own === undefined) return 'Sex Not Available';
  return other !== undefined && other !== own ? JOINT : own;
};
