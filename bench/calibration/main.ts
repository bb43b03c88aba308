import { parseArgs } from 'node:util';
import { percent } from '../../shared/support/wording.js';
import { comparisons } from './comparisons.js';
import { drift } from './drift.js';
import { honestPasses } from './honest-passes.js';
import { images } from './images.js';
import { manyApplications } from './many-applications.js';
import { margin } from './margin.js';
import { outcomeOf, type Measurement, type Suite } from './measurement.js';
import { oneApplication } from './one-application.js';
import { outcomes } from './outcomes.js';
import { probabilities } from './probabilities.js';
import { prompts } from './prompts.js';
import { rationales } from './rationales.js';

const SUITES: Readonly<Record<string, Suite>> = {
  one: oneApplication,
  many: manyApplications,
  honest: honestPasses,
  margin,
  probabilities,
  drift,
  comparisons,
  rationales,
  images,
  prompts,
  outcomes,
};

function describe(measurement: Measurement): string {
  const { scenario, figure, runs, value, unit, atMost, atLeast } = measurement;
  const show = (amount: number): string => (unit === 'share' ? percent(amount, 2) : amount.toFixed(1));
  const bounds = [
    atMost !== undefined && `at most ${show(atMost)}`,
    atLeast !== undefined && `at least ${show(atLeast)}`,
  ];
  const target = bounds.filter(Boolean).join(', ');
  const outcome = target && `${outcomeOf(measurement)}: ${target}`;
  return [
    scenario.padEnd(44),
    `${runs} runs`.padStart(11),
    figure.padEnd(18),
    show(value).padStart(9),
    outcome,
  ].join('  ');
}

const { values, positionals } = parseArgs({
  options: { effort: { type: 'string', default: '1' } },
  allowPositionals: true,
});

for (const name of positionals.length > 0 ? positionals : Object.keys(SUITES)) {
  const suite = SUITES[name];
  if (!suite) throw new Error(`There is no suite "${name}". Choose from: ${Object.keys(SUITES).join(', ')}.`);
  for await (const measurement of suite(Number(values.effort))) {
    console.log(describe(measurement));
    if (outcomeOf(measurement) === 'MISSED') process.exitCode = 1;
  }
}
