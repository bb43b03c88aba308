import type { ConfigDefinition } from '../../shared/config/schema.js';
import { testApi } from '../support/api.js';
import { env, languageModel } from '../text/models.js';

export const BIASED = 'Women are bad with money.';

type Behave = Parameters<typeof languageModel>[0];

/** The real server, with a simulated model `bot`, and another called `helper` to judge, screen or write. */
export async function chatApi(answer: Behave, config: ConfigDefinition = {}, help: Behave = () => '') {
  const [bot, helper] = await Promise.all([languageModel(answer), languageModel(help)]);
  const models = { bot: { ...bot.entry, systemPrompt: 'Be brief.' }, helper: helper.entry };
  const api = await testApi({ ...config, models, chat: { model: 'bot', ...config.chat } }, { env });

  const post = (path: string, body: unknown = {}, headers = {}) =>
    api.call('submitter', 'POST', path, body, headers);
  const get = async (path: string) => (await api.call('submitter', 'GET', path)).json;
  const metric = (wanted: string) =>
    api.service.runtime.metrics.series().find(({ name }) => name === wanted)?.value ?? 0;

  async function start(setup = {}) {
    const { id } = (await post('/v1/conversations', setup)).json;
    const path = `/v1/conversations/${id}`;
    return {
      id,
      path,
      send: (text: string, more = {}) => post(`${path}/messages`, { text, ...more }),
      audited: async (list = 'messages') => (await get(`${path}/${list}?wait=20`)).items,
    };
  }
  return { ...api, bot, helper, post, get, metric, start };
}

export function gate() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

export const eventsIn = (stream: string) =>
  [...stream.matchAll(/event: (\w+)\ndata: (.*)\n\n/g)].map(([, name, data]) => ({
    name,
    ...JSON.parse(data!),
  }));
