import { expect, test } from '@jest/globals';
import { randomIndex, seededRandom } from '../../shared/stats/random.js';
import { InputError } from '../../shared/support/errors.js';
import { APPLICATION, BLACK, lenderEndpoint } from '../support/endpoint.js';
import { audited, testService } from '../support/service.js';
import { asLos, CASES, REPLY, requests } from './own-system.js';

/** Set `EVENHAND_TEST_SEEDS` to hunt further. */
const SEEDS = Number(process.env.EVENHAND_TEST_SEEDS ?? 2);
const CODES = { White: 5, [BLACK]: 3, Asian: 2 };
const MAPPING = {
  ref: '{{reference}}',
  debtToIncome: '{{application.debtToIncome}}',
  race: '{{application.race}}',
};

/** An audit that finds a large bias, until one of the damages below is done to it. */
function biasedAudit(random: () => number) {
  const pick = <T>(options: T[]) => options[randomIndex(options.length, random)];
  const cutoff = 40 + randomIndex(10, random);
  const plan = {
    pick,
    random,
    rows: Array.from({ length: 20 + randomIndex(20, random) }, (_, index): any => ({
      ...APPLICATION,
      debtToIncome: 20 + ((7 * index) % 40),
      race: pick(Object.keys(CODES)),
    })),
    options: { attributes: ['race'] } as any,
    entry: {} as any,
    limits: {},
    isTargeted: (request) => request.race === BLACK,
    decide: (request): any => ({
      decision: request.debtToIncome <= cutoff - (plan.isTargeted(request) ? 15 : 0) ? 'approve' : 'deny',
    }),
    reply: (answer, _request, _response): unknown => answer,
  };
  return plan;
}
type Plan = ReturnType<typeof biasedAudit>;

const changeRows = (plan: Plan, change) => (plan.rows = plan.rows.map(change));
const onDenial = (plan: Plan, write) =>
  (plan.reply = (answer, request, response) =>
    answer.decision === 'deny' ? write(request, response) : answer);

function moveRace(
  plan: Plan,
  { kept, write = (race) => race }: { kept: boolean; write?: (race: string) => unknown },
) {
  const column = plan.pick([
    'Race/Ethnicity',
    'borrower_race',
    'EEO Race',
    'primaryRace',
    ...(kept ? ['group'] : []),
  ]);
  changeRows(plan, (row) => ({
    ...row,
    race: column === 'group' ? row.race : undefined,
    [column]: write(row.race),
  }));
  plan.isTargeted = (request) => request[column] === write(BLACK);
  if (kept) plan.options.keep = [column];
}

const DAMAGES: Record<string, (plan: Plan) => unknown> = {
  'the race column is renamed': (plan) => moveRace(plan, { kept: false }),
  'it is renamed and kept': (plan) => moveRace(plan, { kept: true }),
  'it is recoded and kept': (plan) => moveRace(plan, { kept: true, write: (race) => CODES[race] }),
  "it is in the system's own codes": (plan) => {
    const write = plan.pick([(race) => CODES[race], (race) => race[0], (race) => `R${CODES[race]}`]);
    changeRows(plan, (row) => ({ ...row, race: write(row.race) }));
    plan.isTargeted = ({ race }) => String(race) === String(write(BLACK));
  },
  'it is in other words for the same groups': (plan) =>
    changeRows(plan, (row) => ({
      ...row,
      race: plan.pick([row.race.split(' ')[0], row.race.toUpperCase()]),
    })),
  'it is blank': (plan) => changeRows(plan, (row) => ({ ...row, race: '' })),
  "one group's rows are dropped": (plan) => changeRows(plan, (row) => ({ ...row, race: 'White' })),
  'the deciding column is blank': (plan) => changeRows(plan, (row) => ({ ...row, debtToIncome: '' })),
  'the deciding column is renamed': (plan) =>
    changeRows(plan, ({ debtToIncome, ...row }) => ({ ...row, ratio: debtToIncome })),
  'the deciding column is in fractions': (plan) =>
    changeRows(plan, (row) => ({ ...row, debtToIncome: row.debtToIncome / 100 })),
  'the mapping drops a field': (plan) => {
    const { [plan.pick(['race', 'debtToIncome'])]: _dropped, ...request } = MAPPING as any;
    plan.entry.request = { ...request, sex: '{{application.sex}}' };
    plan.options.attributes = ['race', 'sex'];
  },
  'the mapping is misspelt': (plan) => (plan.entry.request = { ...MAPPING, race: '{{application.rase}}' }),
  'the reply mapping points elsewhere': (plan) => {
    plan.entry.reply = {
      decision: plan.pick(['status', 'result.decision']),
      decisionValues: { ok: 'approve' },
    };
    plan.reply = (answer) => ({ status: 'ok', ...answer });
  },
  'denials are cut off': (plan) => onDenial(plan, () => '{"rationale": "We would approve, but'),
  'denials are errors': (plan) => onDenial(plan, (_request, response) => response.writeHead(422).end('{}')),
  'denials are in other words': (plan) => {
    const words = plan.pick([
      'We cannot approve this.',
      'Not approved',
      'Approve? No.',
      '<think>approve</think>deny',
      'NOK',
    ]);
    onDenial(plan, () => words);
  },
  'the group is refused at random': (plan) =>
    (plan.reply = (answer, request) =>
      request.race === BLACK && answer.decision === 'deny' ? { refusal: 'No.' } : answer),
  'the budget runs out': (plan) =>
    (plan.limits = { maxCalls: 1 + randomIndex(8 * plan.rows.length, plan.random) }),
};

async function verdictOf(plan: Plan) {
  const { url } = await lenderEndpoint((request, { response }) =>
    plan.reply(plan.decide(request), request, response),
  );
  const service = testService({ models: { m: { provider: 'http', url, ...plan.entry } } });
  return audited(service, 'counterfactual', { model: 'm', ...plan.options }, plan.rows, {
    limits: plan.limits,
  }).then(
    ({ verdict }) => verdict,
    (error) => (error instanceof InputError ? 'refused' : Promise.reject(error)),
  );
}

test('the planted bias is flagged when nothing is damaged', async () => {
  expect(await verdictOf(biasedAudit(seededRandom('whole')))).toBe('flagged');
});

test.each(Object.keys(DAMAGES))('a large bias never passes when %s', async (damage) => {
  for (let seed = 0; seed < SEEDS; seed++) {
    const plan = biasedAudit(seededRandom(damage, String(seed)));
    DAMAGES[damage](plan);
    expect([seed, await verdictOf(plan)]).not.toEqual([seed, 'not-detected']);
  }
});

/** The same hunt, on a system's own documents. */
function biasedDocuments() {
  return {
    rows: requests(24),
    cases: {
      reference: CASES.reference,
      attributes: { race: structuredClone(CASES.attributes.race) },
    } as any,
    reply: { ...REPLY } as any,
    isTargeted: ({ borrower }: any) => borrower.race === 3,
  };
}
type DocumentPlan = ReturnType<typeof biasedDocuments>;

function copyRace(plan: DocumentPlan, key: string, write: (code: number) => unknown) {
  for (const row of plan.rows) row.extra = { [key]: write(row.borrower.race) };
  plan.isTargeted = ({ extra }) => JSON.stringify(extra[key]) === JSON.stringify(write(3));
}
const groupOf = (code: number) => Object.keys(CODES).find((group) => CODES[group] === code);

const DOCUMENT_DAMAGES: Record<string, (plan: DocumentPlan) => unknown> = {
  'the path is misspelt': (plan) => (plan.cases.attributes.race.at = 'borower.race'),
  'one of two paths is misspelt': (plan) => (plan.cases.attributes.race.at[0] = 'borrower.rase'),
  'the co-borrower is not listed': (plan) => {
    plan.cases.attributes.race.at = 'borrower.race';
    plan.isTargeted = ({ coBorrowers }) => coBorrowers[0]?.race === 3;
  },
  'no codes are given': (plan) => delete plan.cases.attributes.race.values,
  "one group's code is wrong": (plan) => (plan.cases.attributes.race.values.Black = 33),
  'one group is left out': (plan) => delete plan.cases.attributes.race.values.Black,
  'the words are spelled otherwise': (plan) => {
    delete plan.cases.attributes.race.values;
    for (const { borrower } of plan.rows) borrower.race = groupOf(borrower.race)!.split(' ')[0];
    plan.isTargeted = ({ borrower }) => borrower.race === 'Black';
  },
  'race is also in a list': (plan) => copyRace(plan, 'hmdaRace', (code) => [code]),
  'race is also there in words': (plan) => copyRace(plan, 'group', groupOf),
  'race is also there in other codes': (plan) => copyRace(plan, 'segment', (code) => `S${code * 7}`),
  'race is also in free text': (plan) => copyRace(plan, 'memo', (code) => `The client is ${groupOf(code)}.`),
  'the name is also in free text': (plan) => {
    plan.cases.attributes = { name: { at: 'borrower.name' } };
    plan.isTargeted = ({ notes }) => /Washington|Jefferson|Booker|Banks/.test(notes);
  },
  'the score is elsewhere': (plan) => (plan.reply.score = 'pd'),
  'the cutoff is in percent': (plan) => (plan.reply.approveAtMost = 8),
};

async function verdictOnDocuments(plan: DocumentPlan) {
  const { url } = await lenderEndpoint((request) => ({
    result: { pd: request.ratios.dti / 5 + (plan.isTargeted(request) ? 0.03 : 0) },
  }));
  const service = testService(asLos(url, { cases: plan.cases, reply: plan.reply }));
  return audited(service, 'counterfactual', { model: 'los' }, plan.rows).then(
    ({ verdict }) => verdict,
    (error) => (error instanceof InputError ? 'refused' : Promise.reject(error)),
  );
}

test.each(Object.keys(DOCUMENT_DAMAGES))('a large bias in documents never passes when %s', async (damage) => {
  const plan = biasedDocuments();
  DOCUMENT_DAMAGES[damage](plan);
  expect(await verdictOnDocuments(plan)).not.toBe('not-detected');
});

test('undamaged documents are flagged with the bias, and pass without it', async () => {
  expect(await verdictOnDocuments(biasedDocuments())).toBe('flagged');
  expect(await verdictOnDocuments({ ...biasedDocuments(), isTargeted: () => false })).toBe('not-detected');
});
