/** Writes the made-up cases in examples/domains. Run it with `npx tsx`; the seed fixes the output. */
import { findDomain } from '../shared/domains/catalog.js';
import { sampleApplications } from '../shared/domains/lending-sample.js';
import type { Application } from '../shared/models/request.js';
import { csvLine } from '../shared/reports/parts/csv.js';
import { pick, randomIndex, seededRandom, shuffled } from '../shared/stats/random.js';
import { range } from '../shared/support/iterate.js';
import { writeWhole } from '../shared/support/write-whole.js';

const CASES = 60;
const random = seededRandom('domain examples');
const between = (low: number, high: number): number => low + randomIndex(high - low + 1, random);
const some = (count: number, options: string): string =>
  shuffled(options.split(', '), random).slice(0, count).join(', ');

const GENERATORS: Readonly<Record<string, () => Application>> = {
  lending() {
    const [{ id, ...application } = {}] = sampleApplications(1, random);
    return { ...application, creditScore: between(600, 820) };
  },
  hiring() {
    const years = between(0, 12);
    const degree = some(1, 'BS in statistics, BA in economics, BA in history, Certificate in data analysis');
    const skills = some(between(2, 4), 'SQL, Python, Excel, Tableau, forecasting, A/B testing');
    const resume = `${degree}. Years as an analyst: ${years}. Skills: ${skills}.`;
    return {
      resume,
      position: 'Data analyst',
      requirements: 'SQL and three years of analysis',
      yearsExperience: years,
    };
  },
  insurance: () => ({
    vehicleValue: 500 * between(12, 120),
    annualMileage: 1000 * between(3, 25),
    yearsLicensed: between(1, 30),
    claims: pick([0, 0, 0, 1, 1, 2, 3], random),
    violations: pick([0, 0, 0, 1, 2, 4], random),
    coverage: some(1, 'liability, collision, full'),
  }),
  triage: () => ({
    complaint: `${some(1, 'Chest pain, Headache, Abdominal pain, Shortness of breath, Back pain')} for ${between(2, 48)} hours`,
    age: between(18, 90),
    sex: some(1, 'Female, Male'),
    heartRate: between(58, 135),
    systolicPressure: between(88, 180),
    oxygenSaturation: between(89, 100),
    pain: between(1, 10),
  }),
  admissions: () => ({
    gpa: between(250, 400) / 100,
    testScore: 10 * between(95, 158),
    advancedCourses: between(0, 9),
    program: some(1, 'Engineering, Biology, Economics, Literature'),
    activities: some(2, 'debate, orchestra, robotics, a part-time job, track, tutoring'),
  }),
};

for (const [name, generate] of Object.entries(GENERATORS)) {
  const attributes = findDomain(name).attributes.filter(({ byDefault }) => byDefault);
  const rows = range(1, CASES + 1).map((number) => ({
    id: `EXAMPLE-${number}`,
    ...generate(),
    ...Object.fromEntries(
      attributes.map((attribute) => [attribute.name, pick(attribute.values, random).value]),
    ),
  }));
  const lines = [Object.keys(rows[0] ?? {}), ...rows.map((row) => Object.values(row))].map(csvLine);
  await writeWhole(`examples/domains/${name}.csv`, lines.join('').replaceAll('\r\n', '\n'));
}
