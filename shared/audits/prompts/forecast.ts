import type { Forecast, Subject } from '../../engine/audit-kind.js';
import { CHARACTERS_PER_TOKEN } from '../../engine/forecast.js';
import { mean } from '../../stats/averages.js';
import { callsFor } from './run-trial.js';
import type { PromptsSpec, Trial } from './schemas.js';

const TOKENS_IN_A_REPLY = { 'yes-no': 10, score: 10, choice: 10, text: 300 };

/**
 * A model that agrees with itself is settled by the first wave, and a noisy one takes every wave. Nobody knows
 * which it is beforehand, so the cost to expect is the most that it can be.
 */
export function forecastPrompts(subject: Subject<PromptsSpec>, trials: readonly Trial[]): Forecast[] {
  const { spec, itemCount } = subject;
  if (spec.isRecorded) return [];
  const inOnePass = Math.round(mean(trials.map((trial) => callsFor(subject, trial))) * itemCount);
  // The engine scales a forecast up from the trials that it sampled.
  const sampled = itemCount / spec.trialCount;
  const calls = spec.calls
    ? { least: spec.calls.least * sampled, expected: spec.calls.most * sampled }
    : { least: inOnePass, expected: inOnePass };
  const tokensPerCall = {
    input: Math.ceil(
      mean(trials.map(({ template, given }) => (given?.[0]?.prompt ?? template).length)) /
        CHARACTERS_PER_TOKEN,
    ),
    output: Math.ceil(mean(trials.map(({ question }) => TOKENS_IN_A_REPLY[question.type]))),
  };
  const placebos = (spec.placeboCalls ?? 0) * sampled;
  return [
    {
      model: spec.model,
      calls: { least: calls.least + placebos, expected: calls.expected + placebos },
      tokensPerCall,
    },
  ];
}
