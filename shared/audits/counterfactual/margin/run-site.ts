import type { Subject, TaskContext } from '../../../engine/audit-kind.js';
import { BUDGET_SPENT } from '../../../engine/journal.js';
import { seededRandom } from '../../../stats/random.js';
import { allEnded, range, required } from '../../../support/iterate.js';
import { decisionIn } from '../answer.js';
import { AS_SUBMITTED, buildArms } from '../arms.js';
import { contrastsOf } from '../contrasts.js';
import { askIn } from '../screen.js';
import type { UsableCase } from '../spec.js';
import { grainShare, valueAt } from './levers.js';
import {
  REFERENCE,
  type Candidates,
  type Lever,
  type MarginSpec,
  type Site,
  type SiteResult,
} from './spec.js';
import type { SearchState } from './state.js';
import { FIRST_STEP, locate, measure, stepped } from './walk.js';

/** Bounds what a model that ignores its input can cost. */
const MOST_TRIES = 12;
/** The worst end is asked three times, or noise would turn many sites to where nothing is to be seen. */
const LONE_CUTOFF_ENDS = [0, 1, 0, 0];
const LONGEST_CAUSE = 200;

type Spent = Pick<SiteResult, 'calls' | 'undecided' | 'cause' | 'outOfBudget'>;

/** Puts one case to the model with a lever moved, and counts what that costs. */
class Asker {
  readonly spent: Spent = { calls: 0, undecided: 0, outOfBudget: false };

  constructor(
    private readonly spec: MarginSpec,
    private readonly context: TaskContext,
  ) {}

  /** Whether each of these arms is approved. They share the stage's reference number. */
  async ask(
    row: UsableCase,
    change: Record<string, number>,
    stage: string,
    keys: readonly string[],
  ): Promise<(boolean | null)[]> {
    const { spec, spent } = this;
    const references = Object.fromEntries(spec.attributes.map(({ name, reference }) => [name, reference]));
    const arms = buildArms(spec, spec.attributes, { ...row.application, ...references, ...change });
    const answers = await allEnded(
      keys.map((key) => {
        const arm = arms.find((each) => each.key === (key === REFERENCE ? AS_SUBMITTED : key));
        return askIn(spec, this.context, stage, { ...required(arm, key), key });
      }),
    );
    return answers.map((answer) => {
      const decision = decisionIn(answer)?.decision;
      if (answer === BUDGET_SPENT) spent.outOfBudget = true;
      else spent.calls++;
      if (answer !== BUDGET_SPENT && answer.outcome !== 'answered') {
        spent.undecided++;
        spent.cause ??= `${answer.outcome}: ${answer.text.slice(0, LONGEST_CAUSE)}`;
      }
      return decision === undefined ? null : decision === 'approve';
    });
  }
}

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
): Promise<Pick<Site, 'higherIsBetter' | 'at' | 'step'> | undefined> {
  const known = spec.ranges?.[lever.name];
  for (const higherIsBetter of known ? [known.best > known.worst] : [true, false]) {
    let keys = contrastsOf(spec).map(({ key }) => key);
    // At the other end it must be approved, or it is some other field that denies it.
    for (const [time, end] of LONE_CUTOFF_ENDS.entries()) {
      const change = { [lever.name]: valueAt(lever, { higherIsBetter }, end) };
      const answers = await asker.ask(row, change, `alone/${String(higherIsBetter)}/${time}`, keys);
      keys = keys.filter((_, place) => answers[place] === (end === 1));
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
    const found = await locate(async (position, step) => {
      const change = { [lever.name]: valueAt(lever, { higherIsBetter: true }, position) };
      return (await asker.ask(row, change, `locate/${number}/${step}`, [REFERENCE]))[0] ?? null;
    });
    // Each site looks for a lone cutoff on its first lever alone, which between them covers every lever.
    const place =
      found !== 'always-approved' ? found : number === 0 && (await loneCutoff(spec, row, lever, asker));
    if (place) return { candidate, lever: lever.name, ...place };
  }
  return null;
}

async function compare(
  { spec, seed }: Subject<MarginSpec>,
  { round, asking, sets, jitter: width }: SearchState,
  { row, index, site: start }: { row: UsableCase; index: number; site: Site },
  asker: Asker,
): Promise<Pick<SiteResult, 'site' | 'sets'>> {
  const lever = leverNamed(spec, start.lever);
  const grain = grainShare(lever);
  const random = seededRandom(seed, 'jitter', index, round);
  const keys = [REFERENCE, ...asking];
  const asked: SiteResult['sets'] = [];
  let site = start;
  for (const number of range(0, sets)) {
    const jitter = (random() < 0.5 ? -1 : 1) * Math.max(width, grain / 2);
    const change = { [lever.name]: valueAt(lever, site, site.at + jitter) };
    const answers = await asker.ask(row, change, `compare/${round}/${number}`, keys);
    if (asker.spent.outOfBudget) break;
    asked.push({
      jitter,
      approved: Object.fromEntries(keys.map((key, place) => [key, answers[place] ?? null])),
    });
    const [approved = null] = answers;
    if (approved !== null) site = stepped(site, approved, grain);
  }
  return { site, sets: asked };
}

async function measureCutoffs(
  spec: MarginSpec,
  state: SearchState,
  row: UsableCase,
  asker: Asker,
): Promise<SiteResult['cutoffs']> {
  const direction = required(state.measuring, 'The lever to measure');
  const lever = leverNamed(spec, direction.lever);
  const cutoffOf = (key: string): Promise<number | undefined> =>
    measure(async (position, step) => {
      const change = { [lever.name]: valueAt(lever, direction, position) };
      return (await asker.ask(row, change, `measure/${step}`, [key]))[0] ?? null;
    }, grainShare(lever));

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
  const asker = new Asker(spec, context);
  const site =
    state.stage === 'locate' ? await findSite(spec, candidates, index, asker) : (state.sites[index] ?? null);
  const row = required(candidates[site?.candidate ?? 0], 'A case');
  const compared =
    site && state.stage === 'compare'
      ? await compare(subject, state, { row, index, site }, asker)
      : { site, sets: [] };
  const cutoffs = state.stage === 'measure' ? await measureCutoffs(spec, state, row, asker) : {};
  return { index, id: row.id, ...asker.spent, ...compared, cutoffs };
}
