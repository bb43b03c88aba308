import { heldOutAuc } from '../../../stats/association.js';
import { mean } from '../../../stats/averages.js';
import { seededRandom } from '../../../stats/random.js';
import { whole } from '../../../support/wording.js';
import type { Study } from '../study/study.js';
import type { Tallies } from '../tally/schema.js';
import { searchAlternatives } from './alternatives.js';
import { contrastsOf, type Contrast } from './contrasts.js';
import { loadFrame, type Frame } from './frame.js';
import { associationGraph } from './graph.js';
import { presenceOf, toLevels } from './levels.js';
import { pairedFeatures, rankProxies, searchable, type Feature } from './proxies.js';
import type { Alternatives, Proxies } from './schema.js';

const MAX_ROWS = 50_000;
const BANDS = 10;
const MAX_CATEGORIES = 1000;
const LEAKING_AUC = 0.98;
const LEAST_LABELED_ROWS = 400;

function leakageOf(study: Study, leaks: readonly Feature[]): Proxies['leakage'] {
  return [
    ...leaks.map(({ name, outcomeAuc }) => ({
      feature: name,
      outcomeAuc,
      reason:
        'It predicts the outcome almost perfectly. Unless it is the rule itself, it was recorded after the decision.',
    })),
    ...study.knownLeaks.map((feature) => ({
      feature,
      outcomeAuc: null,
      reason: 'HMDA fills it in after the decision.',
    })),
  ];
}

/** The group with the lowest rate of favorable decisions, if that is below the reference's. */
function worstOff(contrasts: readonly Contrast[], { favorable }: Frame): Contrast | undefined {
  const rateAt = ({ levels }: Contrast, level: number): number =>
    mean(favorable.filter((_, row) => levels[row] === level));
  return contrasts
    .map((contrast) => ({
      contrast,
      gap: rateAt(contrast, contrast.level) - rateAt(contrast, contrast.referenceLevel),
    }))
    .filter(({ gap }) => gap < 0)
    .sort((a, b) => a.gap - b.gap)[0]?.contrast;
}

/** Looks for proxies and, if asked, for less discriminatory alternatives. A large file is sampled. */
export async function explore(
  study: Study,
  { rows, groupings }: Tallies,
): Promise<{ proxies: Proxies; alternatives: Alternatives[]; warnings: string[] }> {
  // A fixed seed, so that the same file always gives the same report, and nobody can shop for a better one.
  const random = seededRandom('outcomes');
  const share = MAX_ROWS / rows.used;
  const frame = await loadFrame(study, study.features, share < 1 ? { sample: { share, random } } : {});
  const { favorable, truth } = frame;
  const halves = Int8Array.from(favorable, () => Number(random() < 0.5));
  const all = frame.columns
    .map((column) => ({ name: column.name, ...toLevels(column, BANDS, MAX_CATEGORIES) }))
    .filter(({ levelCount }) => levelCount > 1)
    .map((feature) => ({ ...feature, outcomeAuc: heldOutAuc(feature, favorable, halves) }));
  const leaks = all.filter(({ outcomeAuc }) => outcomeAuc >= LEAKING_AUC);
  const features = all.filter((feature) => !leaks.includes(feature));

  const byAttribute = groupings.map((grouping) => searchable(contrastsOf(grouping, frame)));
  // A leak could be the rule itself, and so a proxy, unless it is merely filled in for one outcome alone.
  const afterwards = frame.columns.filter(
    (column) => heldOutAuc(presenceOf(column), favorable, halves) >= LEAKING_AUC,
  );
  const suspects = all.filter((feature) => !afterwards.some(({ name }) => name === feature.name));
  const ranking = rankProxies({ features: suspects, favorable, halves }, byAttribute.flat());
  const attributes = [...frame.groups].map(([name, values]) => ({ name, values }));
  const outcome = { name: study.outcome.variable.name, values: { levels: favorable, levelCount: 2 } };

  const target = study.truth?.variable.name ?? outcome.name;
  const hasEnough =
    favorable.length - truth.filter((label) => Number.isNaN(label)).length >= LEAST_LABELED_ROWS;
  const searched = study.options.alternatives && hasEnough && features.length > 0;
  const alternatives = (
    searched ? byAttribute.flatMap((contrasts) => worstOff(contrasts, frame) ?? []) : []
  ).map((contrast) => {
    const proxies = ranking.filter(
      ({ attribute, value, features: names }) =>
        attribute === contrast.names.attribute &&
        value === contrast.names.value &&
        !leaks.some(({ name }) => names.includes(name)),
    );
    const { maxAccuracyLoss, maxApprovalChange = 0 } = study.options;
    return searchAlternatives({
      contrast,
      features,
      proxies,
      favorable,
      truth,
      target,
      maxAccuracyLoss,
      maxApprovalChange: study.source.isProcedure1 ? undefined : maxApprovalChange,
      random,
    });
  });

  const warnings = [
    share < 1 && `Proxies and alternatives come from a random sample of ${whole(favorable.length)} rows.`,
    study.weight !== undefined && 'Proxies and alternatives take no account of weights.',
    pairedFeatures(all).length < all.length &&
      `Pairs were tried among ${pairedFeatures(all).length} of ${all.length} features.`,
    (all.length === 0 || byAttribute.flat().length === 0) &&
      'No proxy could be sought: no feature varies, or no two groups are large enough.',
    study.options.alternatives &&
      alternatives.length === 0 &&
      `No alternative was sought. That needs ${LEAST_LABELED_ROWS} rows, a usable feature, and a sizable group below its reference.`,
  ];
  return {
    proxies: {
      n: favorable.length,
      features: all.map(({ name }) => name),
      ranking,
      leakage: leakageOf(study, leaks),
      graph: associationGraph(attributes, suspects, outcome, ranking),
    },
    alternatives,
    warnings: warnings.filter((warning) => warning !== false),
  };
}
