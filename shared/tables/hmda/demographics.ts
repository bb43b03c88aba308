/** HMDA's derived race, ethnicity and sex, from the codes of the applicant and the co-applicant. */
export type Derivation = (applicant: readonly string[], coApplicant: readonly string[]) => string;

const WHITE_CODE = '5';
const JOINT = 'Joint';

/** A subcategory's code starts with its category's digit: 21, Asian Indian, is Asian. */
const MINORITY_RACES = new Map([
  ['1', 'American Indian or Alaska Native'],
  ['2', 'Asian'],
  ['3', 'Black or African American'],
  ['4', 'Native Hawaiian or Other Pacific Islander'],
]);

const minoritiesOf = (codes: readonly string[]): string[] => [
  ...new Set(codes.flatMap((code) => MINORITY_RACES.get(code.charAt(0)) ?? [])),
];

export const deriveRace: Derivation = (applicant, coApplicant) => {
  const [minority, another] = minoritiesOf(applicant);
  const isWhite = minority === undefined && applicant.includes(WHITE_CODE);
  if (minority !== undefined && coApplicant.includes(WHITE_CODE)) return JOINT;
  if (isWhite && minoritiesOf(coApplicant).length > 0) return JOINT;
  if (another !== undefined) return '2 or more minority races';
  return minority ?? (isWhite ? 'White' : 'Race Not Available');
};

const isHispanic = (codes: readonly string[]): boolean => codes.some((code) => code.startsWith('1'));
const isNotHispanic = (codes: readonly string[]): boolean => codes.includes('2');

export const deriveEthnicity: Derivation = (applicant, coApplicant) => {
  if (!isHispanic(applicant) && !isNotHispanic(applicant)) return 'Ethnicity Not Available';
  const both = [...applicant, ...coApplicant];
  if (isHispanic(both) && isNotHispanic(both)) return JOINT;
  return isHispanic(applicant) ? 'Hispanic or Latino' : 'Not Hispanic or Latino';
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
