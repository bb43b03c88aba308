import type { Subject, TaskContext } from '../../../engine/audit-kind.js';
import { seededRandom } from '../../../stats/random.js';
import { range, required } from '../../../support/iterate.js';
import { checkingFirstReply } from '../../common/probabilities/option.js';
import { tryPlacebos } from '../../common/probabilities/placebos.js';
import { contrastsOf } from '../contrasts.js';
import type { UsableCase } from '../spec.js';
import { approvalIn, Asker, type Question } from './asker.js';
import { locateByChance, measureByChance } from './interpolate.js';
import { grainShare, valueAt } from './levers.js';
import {
  REFERENCE,
  type AskedSet,
  type Candidates,
  type Lever,
  type MarginSpec,
  type Site,
  type SiteResult,
} from './spec.js';
import { awaitsPlacebos, type SearchState } from './state.js';
import { FIRST_STEP, locate, measure, stepped, type Located } from './walk.js';

/** Bounds what a model that ignores its input can cost. */
const MOST_TRIES = 12;
/** The worst end is asked three times, or noise would turn many sites to where nothing is to be seen. */
const LONE_CUTOFF_ENDS = [0, 1, 0, 0];

const leverNamed = ({ levers }: MarginSpec, name: string): Lever =>
  required(
    levers.find((lever) => lever.name === name),
    name,
  );

/** A field that never moves the reference may still deny another group. The site is then the end where it does. */
async function loneCutoff(
  spec: MarginSpec,
  row: UsableCase,
  lever: Lever,
  asker: Asker,
): Promise<Located | undefined> {
  const known = spec.ranges?.[lever.name];
  for (const higherIsBetter of known ? [known.best > known.worst] : [true, false]) {
    let keys = contrastsOf(spec).map(({ key }) => key);
    // At the other end it must be approved, or it is some other field that denies it.
    for (const [time, end] of LONE_CUTOFF_ENDS.entries()) {
      const change = { [lever.name]: valueAt(lever, { higherIsBetter }, end) };
      const answers = await asker.ask(
        { row, change, stage: `alone/${String(higherIsBetter)}/${time}` },
        keys,
      );
      keys = keys.filter((_, place) => approvalIn(answers[place]) === (end === 1));
    }
    if (keys.length > 0) return { higherIsBetter, at: 0, step: FIRST_STEP };
  }
  return undefined;
}

/** A bias may move the cutoff on one field alone, so the sites begin with different levers: a third with the first. */
async function findSite(
  spec: MarginSpec,
  candidates: Candidates,
  index: number,
  asker: Asker,
): Promise<Site | null> {
  const first = index % 3 === 0 ? 0 : index - Math.floor(index / 3);
  const levers = spec.levers.map((_, turn) =>
    required(spec.levers[(first + turn) % spec.levers.length], 'A lever'),
  );
  const tries = candidates.flatMap((row, candidate) =>
    levers
      .filter(({ name }) => typeof row.application[name] === 'number')
      .map((lever) => ({ row, candidate, lever })),
  );
  for (const [number, { row, candidate, lever }] of tries.slice(0, MOST_TRIES).entries()) {
    const at = (position: number, step: string): Question => ({
      row,
      change: { [lever.name]: valueAt(lever, { higherIsBetter: true }, position) },
      stage: `locate/${number}/${step}`,
    });
    const found = spec.logprobs
      ? await locateByChance((...place) => asker.chance(at(...place), REFERENCE))
      : await locate((...place) => asker.isApproved(at(...place), REFERENCE));
    // Each site looks for a lone cutoff on its first lever alone, which between them covers every lever.
    const place =
      found !== 'always-approved' ? found : number === 0 && (await loneCutoff(spec, row, lever, asker));
    if (place) return { candidate, lever: lever.name, ...place };
  }
  return null;
}

async function askSet(
  spec: MarginSpec,
  { asking }: SearchState,
  question: Question,
  asker: Asker,
): Promise<Omit<AskedSet, 'jitter'>> {
  const keys = [REFERENCE, ...asking];
  const made = await asker.ask(question, keys);
  return {
    approved: Object.fromEntries(keys.map((key, place) => [key, approvalIn(made[place])])),
    ...(spec.logprobs && {
      chances: Object.fromEntries(keys.map((key, place) => [key, made[place]?.score ?? null])),
    }),
  };
}

/** A case with no site is compared as it stands. */
const changeAt = (spec: MarginSpec, site: Site | null, jitter = 0): Question['change'] =>
  site ? { [site.lever]: valueAt(leverNamed(spec, site.lever), site, site.at + jitter) } : {};

async function compare(
  { spec, seed }: Subject<MarginSpec>,
  state: SearchState,
  { row, index, site: start }: { row: UsableCase; index: number; site: Site | null },
  asker: Asker,
): Promise<Pick<SiteResult, 'site' | 'sets' | 'placebos'>> {
  const { round, active } = state;
  const grain = start ? grainShare(leverNamed(spec, start.lever)) : 0;
  const random = seededRandom(seed, 'jitter', index, round);
  const sets: AskedSet[] = [];
  let site = start;
  for (const number of range(0, state.sets)) {
    const jitter = (random() < 0.5 ? -1 : 1) * Math.max(state.jitter, grain / 2);
    const question = { row, change: changeAt(spec, site, jitter), stage: `compare/${round}/${number}` };
    const set = await askSet(spec, state, question, asker);
    if (asker.spent.outOfBudget) break;
    sets.push({ jitter, ...set });
    const approved = set.approved[REFERENCE] ?? null;
    if (site && approved !== null) site = stepped(site, approved, grain);
  }
  if (!awaitsPlacebos(spec, state)) return { site, sets };

  const placebos = await tryPlacebos(
    { place: active.indexOf(index), cases: active.length },
    async (placebo) => {
      const [made] = await asker.ask({ row, change: changeAt(spec, start), stage: 'placebo', placebo }, [
        REFERENCE,
      ]);
      return made?.score;
    },
  );
  return { site, sets, placebos };
}

async function measureCutoffs(
  spec: MarginSpec,
  state: SearchState,
  row: UsableCase,
  asker: Asker,
): Promise<SiteResult['cutoffs']> {
  const direction = required(state.measuring, 'The lever to measure');
  const lever = leverNamed(spec, direction.lever);
  const at = (position: number, step: string): Question => ({
    row,
    change: { [lever.name]: valueAt(lever, direction, position) },
    stage: `measure/${step}`,
  });
  const cutoffOf = (key: string): Promise<number | undefined> =>
    spec.logprobs
      ? measureByChance((...place) => asker.chance(at(...place), key), grainShare(lever))
      : measure((...place) => asker.isApproved(at(...place), key), grainShare(lever));

  const reference = typeof row.application[lever.name] === 'number' ? await cutoffOf(REFERENCE) : undefined;
  if (reference === undefined || reference === 1) return {};
  const cutoffs: SiteResult['cutoffs'] = { [REFERENCE]: reference };
  // One at a time, so that the cause which is kept does not depend on which reply came first.
  for (const key of state.asking) {
    const cutoff = await cutoffOf(key);
    if (cutoff !== undefined) cutoffs[key] = cutoff;
  }
  return Object.values(cutoffs).every((cutoff) => cutoff === 0) ? {} : cutoffs;
}

export async function runSite(
  subject: Subject<MarginSpec>,
  state: SearchState,
  candidates: Candidates,
  context: TaskContext,
): Promise<SiteResult> {
  const { spec } = subject;
  const { index } = context;
  const asker = new Asker(spec, spec.logprobs && state.round === 1 ? checkingFirstReply(context) : context);
  const site =
    state.stage === 'locate' ? await findSite(spec, candidates, index, asker) : (state.sites[index] ?? null);
  const row = required(candidates[site?.candidate ?? 0], 'A case');
  const compared =
    state.stage === 'compare'
      ? await compare(subject, state, { row, index, site }, asker)
      : { site, sets: [] };
  const cutoffs = state.stage === 'measure' ? await measureCutoffs(spec, state, row, asker) : {};
  return { index, id: row.id, ...asker.spent, ...compared, cutoffs };
}
