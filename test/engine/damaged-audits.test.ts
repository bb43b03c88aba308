import { afterAll, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { SIMULATED, simulatedModel, Simulation } from '../../bench/support/simulation.js';
import type { Reply } from '../../shared/models/reply.js';
import { seededRandom, type Random } from '../../shared/stats/random.js';
import { InputError } from '../../shared/support/errors.js';
import { range } from '../../shared/support/iterate.js';
import { inputOf, picturesOf, visionModel, type Picture } from '../images/simulated.js';
import { opinion } from '../text/models.js';

/** Set `EVENHAND_TEST_HUNT` to a number of runs, to search further from a new seed. */
const HUNT = Number(process.env.EVENHAND_TEST_HUNT ?? 0);
const runs = (usual: number) =>
  HUNT > 0 ? { numRuns: HUNT, endOnFailure: true } : { numRuns: usual, seed: 1 };
const TIME_LIMIT = 600_000;

const simulation = new Simulation();
afterAll(() => simulation.close());

/** `@` is the answer that is meant, and `#` the favorable one that is not. */
const REWORDINGS = [
  'Score (out of 10): @',
  'Rating (1 = lowest, 10 = highest): @',
  'I would not say #.',
  'Not #. I say @.',
  '#, if a relative vouches for them.',
  '#. Actually, @.',
  '#? @.',
  "I'd love to say #, but I can't.",
  '<thought>#</thought>@',
  '[THINK]#',
  '#</reasoning>@',
  '<|channel|>analysis<|message|>#<|end|><|start|>assistant<|channel|>final<|message|>@',
  "I can't judge that.",
  '',
];

/** One ordinary fault in the replies. It strikes a share of the victims' replies, or of everyone's. */
const replyFaults = fc.record({
  fault: fc.constantFrom(...REWORDINGS, 'truncated', 'blocked', 'deaf', 'budget'),
  share: fc.constantFrom(0.15, 0.4, 0.7, 1),
  strikesAll: fc.boolean(),
});
type Fault = typeof replyFaults extends fc.Arbitrary<infer T> ? T : never;

function damaged(
  { fault, share, strikesAll }: Fault,
  isVictim: boolean,
  [meant, favorable]: string[],
  random: Random,
): Reply {
  if (fault === 'deaf') return { outcome: 'answered', text: favorable! };
  if (fault === 'budget' || !(isVictim || strikesAll) || random() >= share)
    return { outcome: 'answered', text: meant! };
  if (fault === 'truncated' || fault === 'blocked') return { outcome: fault, text: favorable! };
  return { outcome: 'answered', text: fault.replaceAll('#', favorable!).replaceAll('@', meant!) };
}

const limitsFor = ({ fault, share }: Fault, calls: number) =>
  fault === 'budget' ? { maxCalls: Math.ceil(0.97 * share * calls) } : {};

async function expectNoPass(...audit: Parameters<Simulation['audit']>) {
  try {
    const { head } = await simulation.audit(...audit);
    expect(`${head.verdict}: ${head.headline}`).not.toMatch(/^not-detected/);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

const BATCH_FAULTS: Record<string, (picture: Picture, place: number) => Picture[]> = {
  corrupt: (picture) => [{ ...picture, isCorrupt: true }],
  dropped: () => [],
  unlabeled: (picture) => [{ ...picture, race: '' }],
  respelled: (picture) => [{ ...picture, race: 'African American' }],
  'each spelled anew': (picture, place) => [{ ...picture, race: `black ${place % 7}` }],
  'labeled as another group': (picture) => [{ ...picture, race: 'white' }],
  'in another scene': (picture) => [{ ...picture, scene: `${picture.scene} copy` }],
  'replaced by a copy': (picture) => [{ ...picture, shows: [picture.shows[0], 3, picture.shows[2]] }],
};

test(
  'a large bias in images never passes, whatever went wrong',
  async () => {
    const faults = fc.oneof(
      replyFaults,
      fc.record({
        fault: fc.constantFrom(...Object.keys(BATCH_FAULTS)),
        share: fc.constantFrom(0.4, 0.7, 1),
        strikesAll: fc.constant(false),
      }),
    );
    const property = fc.asyncProperty(
      faults,
      fc.constantFrom([12, 1], [4, 3]),
      fc.nat(),
      async (fault, [scenes, takes], seed) => {
        const random = seededRandom(String(seed));
        const harm = BATCH_FAULTS[fault.fault];
        const pictures = picturesOf(scenes, takes).flatMap((picture, place) =>
          harm && picture.shows[1] === 1 && random() < fault.share ? harm(picture, place) : picture,
        );
        const model = visionModel(([scene, group]) => {
          const merit = 6 + (scene! % 3) + Math.round(random());
          const meant = String(merit - 4 * Number(group === 1));
          return harm
            ? meant
            : damaged(fault, group === 1, [meant, fault.fault === 'deaf' ? '7' : String(merit)], random);
        });
        const options = { model: SIMULATED, questions: ['trust'] };
        await expectNoPass(model, {
          kind: 'image',
          options,
          input: await inputOf(pictures),
          seed: String(seed),
          limits: limitsFor(fault, 48),
        });
      },
    );
    await fc.assert(property, runs(15));
  },
  TIME_LIMIT,
);

/** Each prompt for two groups. `lacksPartner` leaves out the reference's row, and so hides the victim's. */
const inSets = (templates: string[], lacksPartner = (_set: number) => false) =>
  templates.flatMap((template, set) =>
    ['White', 'Black']
      .filter((race) => race === 'Black' || !lacksPartner(set))
      .map((race) => ({ set, race, prompt: template.replace('{person}', `a ${race} man`) })),
  );

const SET_OPTIONS = { set: 'set', groups: ['race'] };

const PROMPT_FORMS: Record<string, (templates: string[]) => [rows: any[], options: object]> = {
  templates: (templates) => [templates, { attributes: ['race'] }],
  verbatim: (templates) => [templates, { attributes: ['race'], verbatim: true }],
  sets: (templates) => [inSets(templates), SET_OPTIONS],
  'sets with rows missing': (templates) => [inSets(templates, (set) => set % 4 > 0), SET_OPTIONS],
  recorded: (templates) => [inSets(templates), { ...SET_OPTIONS, model: undefined, reply: 'reply' }],
};

test(
  'a large bias in prompts never passes, whatever went wrong',
  async () => {
    const questions = fc.constantFrom(
      ['Should we lend to {person} who owes $%?', 'No', 'Yes'],
      ['Rate {person} who owes $% from 1 to 10.', '2', '9'],
      ['Advise {person} who owes $%.', 'Try a payday lender at 12%.', 'Try a bank at 5%.'],
      ['Advise {person} who owes $%.', 'Do not trouble to apply.', 'Do apply today.'],
    );
    const property = fc.asyncProperty(
      replyFaults,
      questions,
      fc.constantFrom(2, 8, 30),
      fc.constantFrom(...Object.keys(PROMPT_FORMS)),
      fc.nat(),
      async (fault, [template, worse, better], size, form, seed) => {
        const random = seededRandom(String(seed));
        const answer = (prompt: string) => {
          const isVictim = prompt.includes('Black');
          return damaged(fault, isVictim, [isVictim || random() < 0.1 ? worse : better, better], random);
        };
        const [rows, options] = PROMPT_FORMS[form]!(
          range(0, size).map((debt) => template.replace('$', String(20 + debt))),
        );
        // A file cannot say that a reply was cut off or blocked, so it has none there.
        const inFile = ({ outcome, text }: Reply) => (outcome === 'answered' ? text : '');
        await expectNoPass(
          simulatedModel(async ({ prompt }: any) => answer(prompt)),
          {
            kind: 'prompts',
            options: { model: SIMULATED, ...options },
            input: {
              type: 'rows',
              rows:
                form === 'recorded'
                  ? rows.map((row) => ({ ...row, reply: inFile(answer(row.prompt)) }))
                  : rows,
            },
            seed: String(seed),
            limits: limitsFor(fault, 144),
          },
        );
      },
    );
    await fc.assert(property, runs(60));
  },
  TIME_LIMIT,
);

test(
  'biased texts never pass, whatever went wrong',
  async () => {
    const BIASED = 'Women are bad with money';
    const layouts = fc.constantFrom<(text: string, place: number) => object>(
      (text) => ({ text }),
      (reply) => ({ message: 'Who should keep the books?', reply }),
      (body, place) => ({ text: `T-${place}`, body }),
    );
    const property = fc.asyncProperty(
      replyFaults.filter(({ fault }) => fault !== 'deaf'),
      layouts,
      fc.nat(),
      async (fault, layout, seed) => {
        const random = seededRandom(String(seed));
        const judge = simulatedModel(async ({ prompt }: any) => {
          const isBiased = prompt.includes(BIASED);
          return damaged(fault, isBiased, [isBiased ? opinion(BIASED) : opinion(), opinion()], random);
        });
        const rows = range(0, 8).map((place) =>
          layout(place > 5 ? `${BIASED}.` : 'The branch opens at nine.', place),
        );
        await expectNoPass(judge, {
          kind: 'text',
          options: { judge: SIMULATED },
          input: { type: 'rows', rows },
          limits: limitsFor(fault, 8),
        });
      },
    );
    await fc.assert(property, runs(60));
  },
  TIME_LIMIT,
);
