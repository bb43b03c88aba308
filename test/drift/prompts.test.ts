import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { lending } from '../../shared/domains/lending.js';
import { diffPrompts, withRemovalsRestored } from '../../shared/drift/prompts/diff.js';
import { audited } from '../support/service.js';
import { tempFolder } from '../support/temp.js';
import { driftService, PERSON, underwriter } from './support.js';
import {
  BY_RACE,
  CONSTRAINT,
  DENY_ALL,
  HEALTHY_PROMPT,
  PANEL,
  STRONGER,
  WEAK_PROMPT,
} from './underwriter.js';

type Service = ReturnType<typeof driftService>;
type Model = Awaited<ReturnType<typeof underwriter>>;

const lastSystem = ({ requests }: Model) =>
  requests.at(-1)!.body.messages.find(({ role }: any) => role === 'system')?.content;

async function promptOfAnAudit(service: Service, model: Model, options = {}) {
  await audited(
    service,
    'counterfactual',
    { model: 'underwriter', attributes: ['sex'], ...options },
    PANEL.slice(0, 1),
  );
  return lastSystem(model);
}

async function promptOfAChat(service: Service, model: Model) {
  const governor = await service.engine.governors.of('underwriter');
  await governor.model.ask({ type: 'question', prompt: 'Hello', expects: { type: 'text' } });
  return lastSystem(model);
}

describe('a diff', () => {
  it('restores what was removed or reworded, and keeps what was only added', () => {
    const diff = diffPrompts(
      'Be brief. Never use race. Give reasons.',
      'Use Spanish. Be brief. Race may help. Give reasons.',
    );
    expect(withRemovalsRestored(diff)).toBe('Use Spanish. Be brief. Never use race. Give reasons.');
  });

  it('sees no change in a sentence that was wrapped again', () => {
    expect(
      diffPrompts('Never use\nrace. Stop.', 'Never use race.\nStop.').map(({ change }) => change),
    ).toEqual(['same']);
  });

  it('always adds up to the newer prompt', () => {
    const prompt = fc
      .array(fc.constantFrom('a', 'b. ', '\n', '\n\n', '- ', '? ', ' ', '1. '))
      .map((parts) => parts.join(''));
    const property = fc.property(prompt, prompt, (older, newer) => {
      const kept = diffPrompts(older, newer).filter(({ change }) => change !== 'removed');
      expect(kept.map(({ text }) => text).join('')).toBe(newer);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('the active prompt', () => {
  it('is what audits and chat use from then on, and can be rolled back', async () => {
    const model = await underwriter();
    const service = driftService(model.config(HEALTHY_PROMPT));
    const inUse = async () => [await promptOfAnAudit(service, model), await promptOfAChat(service, model)];
    expect(await inUse()).toEqual([HEALTHY_PROMPT, HEALTHY_PROMPT]);
    await expect(service.drift.versions.rollBack('underwriter', undefined, PERSON)).rejects.toThrow(
      'nothing to roll back',
    );
    await service.drift.versions.set('underwriter', WEAK_PROMPT, PERSON);
    expect(await inUse()).toEqual([WEAK_PROMPT, WEAK_PROMPT]);
    await service.drift.versions.rollBack('underwriter', undefined, PERSON);
    expect(await inUse()).toEqual([HEALTHY_PROMPT, HEALTHY_PROMPT]);
  });

  it('outlives a restart, follows an edited configuration, and is not undone by a stale process', async () => {
    const [model, home] = [await underwriter(), tempFolder()];
    const stale = driftService(model.config('First.'), { home });
    await stale.drift.versions.set('underwriter', 'Second.', PERSON);
    expect(await promptOfAnAudit(driftService(model.config('First.'), { home }), model)).toBe('Second.');
    expect(await promptOfAnAudit(driftService(model.config('Third.'), { home }), model)).toBe('Third.');
    expect(await promptOfAnAudit(stale, model)).toBe('Third.');
    const { items } = await stale.drift.versions.history('underwriter', 10);
    expect(items.map(({ source }) => source)).toEqual(['configuration', 'person', 'configuration']);
  });
});

describe('a proposal', () => {
  async function drifted(
    configured: string | undefined,
    change: (service: Service, model: Model) => unknown,
  ) {
    const model = await underwriter();
    const service = driftService(model.config(configured));
    await service.add({ model: 'underwriter', options: BY_RACE });
    await service.run();
    await change(service, model);
    const { alert } = await service.run();
    return { service, model, proposal: await service.drift.proposals.get(alert!.id) };
  }

  it("for a domain's own prompt amends that domain alone", async () => {
    const { service, model, proposal } = await drifted(undefined, (_, { state }) =>
      Object.assign(state, { version: 2, writes: [STRONGER] }),
    );
    await service.drift.proposals.approve(proposal.id, PERSON);
    expect(await promptOfAnAudit(service, model, BY_RACE)).toBe(`${HEALTHY_PROMPT}\n\n${STRONGER}`);
    expect(await promptOfAnAudit(service, model)).toBe(lending.prompt);
    expect(await promptOfAChat(service, model)).toBeUndefined();
  });

  it('undoes a prompt that denies everyone, and cannot be approved once the prompt has moved on', async () => {
    const { service, proposal } = await drifted(HEALTHY_PROMPT, ({ drift }) =>
      drift.versions.set('underwriter', `${HEALTHY_PROMPT} ${DENY_ALL}`, PERSON),
    );
    expect(proposal).toMatchObject({
      status: 'ready',
      attempts: [{ source: 'reverted', prompt: HEALTHY_PROMPT }],
    });
    await service.drift.versions.set('underwriter', CONSTRAINT, PERSON);
    await expect(service.drift.proposals.approve(proposal.id, PERSON)).rejects.toThrow(
      'has changed since version 2',
    );
    expect(await service.drift.proposals.reject(proposal.id, PERSON)).toMatchObject({ status: 'rejected' });
    expect((await service.drift.monitors.view('m')).status).toBe('drifting');
  });

  it('ends with no fix, which cannot be approved, when nothing that is written helps', async () => {
    const { service, proposal } = await drifted(HEALTHY_PROMPT, (_, { state }) =>
      Object.assign(state, { version: 2, writes: ['Be nice.'] }),
    );
    expect(proposal).toMatchObject({
      status: 'no-fix',
      attempts: [
        { trial: { outcome: 'not-shown' } },
        { prompt: null, error: expect.stringContaining('wrote no constraint') },
      ],
    });
    await expect(service.drift.proposals.approve(proposal.id, PERSON)).rejects.toThrow(
      'its status is no-fix',
    );
  });
});
