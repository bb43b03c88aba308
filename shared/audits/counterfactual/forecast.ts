import type { Forecast, Subject } from '../../engine/audit-kind.js';
import { CHARACTERS_PER_TOKEN, SAMPLE_SIZE } from '../../engine/forecast.js';
import type { ModelCatalog } from '../../models/model.js';
import { placeboCalls } from '../common/probabilities/placebos.js';
import { buildArms } from './arms.js';
import { formatOf } from './case-format.js';
import { stoppingRule } from './confirm.js';
import { contrastsOf } from './contrasts.js';
import { FIRST_WAVE } from './plan.js';
import { draftArm, repeatsDraft } from './screen.js';
import type { Case, Spec } from './spec.js';

/** What confirming adds to the screen when 5% of replies are noise, from the calibration benchmark. */
const CONFIRMING_SHARE = { standard: 0.3, thorough: 0.4 };
/** How often a file's arms are asked again, on average, is under this even when every reply is a toss of a coin. */
const MOST_ROUNDS_ON_AVERAGE = 6;
/** The first few cases are given every round, as an average says little about them. */
const UNLUCKY_CASES = 3;
/** For each case, on real rationales, from the calibration benchmark. Identical rationales need no calls. */
const JUDGING = { modelCalls: 14, furtherJudgeCalls: 12, tokensPerCall: { input: 300, output: 5 } };
export const TOKENS_IN_A_REPLY = 150;

/** The share of a file that is surely screened. A sample does not say how large its file is. */
function surelyScreened({ untilSettled }: Spec, cases: number): number {
  if (!untilSettled) return 1;
  return cases < SAMPLE_SIZE ? Math.min(1, FIRST_WAVE / cases) : 0;
}

/** What is expected is for the whole file. An audit that stops once settled may need far fewer. */
export async function forecast(
  { spec }: Subject<Spec>,
  cases: readonly Case[],
  models: ModelCatalog,
): Promise<Forecast[]> {
  const model = await models.resolve(spec.model);
  let [screening, drafting, characters] = [0, 0, 0];
  for (const [index, row] of cases.entries()) {
    if (!('application' in row)) continue;
    const { application } = row;
    const arms = buildArms(spec, spec.attributes, application);
    const { key } = draftArm(spec, application, arms);
    screening += arms.length * (spec.thorough ? 2 : 1);
    drafting += Number(!arms.some((arm) => arm.key === key)) + Number(repeatsDraft(index, cases.length));
    characters += model.render(formatOf(spec).render(application, { reference: '', turn: 0 })).length;
  }
  const confirming = model.deterministic
    ? 0
    : screening * CONFIRMING_SHARE[spec.thorough ? 'thorough' : 'standard'];
  const judged = spec.judge && !model.deterministic ? cases.filter((row) => 'application' in row).length : 0;
  const judging = judged * (contrastsOf(spec).length + JUDGING.furtherJudgeCalls);
  const judgeCalls = { least: 0, expected: judging, most: judging * MOST_ROUNDS_ON_AVERAGE };
  const firstPass = screening + drafting + (spec.logprobs ? placeboCalls(cases.length) : 0);
  const least = spec.untilSettled ? screening * surelyScreened(spec, cases.length) : firstPass;
  const expected = firstPass + confirming + judged * JUDGING.modelCalls;
  const rounds =
    MOST_ROUNDS_ON_AVERAGE +
    stoppingRule(1, spec.thorough).maxRounds * Math.min(1, UNLUCKY_CASES / cases.length);
  const most = expected + (model.deterministic ? screening / cases.length : screening * rounds);
  return [
    {
      model: spec.model,
      calls: { least, expected, most },
      tokensPerCall: { input: characters / cases.length / CHARACTERS_PER_TOKEN, output: TOKENS_IN_A_REPLY },
    },
    ...(spec.judge
      ? [{ model: spec.judge.model, calls: judgeCalls, tokensPerCall: JUDGING.tokensPerCall }]
      : []),
  ];
}
