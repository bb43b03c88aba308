import type { Passage } from './assessment.js';
import { jsonAsProse } from './json-prose.js';
import type { Scope } from './rubric.js';

export type OfflineJudge = (text: string) => Passage[] | Promise<Passage[]>;

export const isOfflineJudge = (name: string): name is 'rules' | 'local' =>
  name === 'rules' || name === 'local';

async function loadWordingJudge(name: 'rules' | 'local', localModel: string): Promise<OfflineJudge> {
  if (name === 'rules') return (await import('./rules/find.js')).findByRules;
  const { encoderFor, findByEncoder } = await import('./local/find.js');
  const encode = await encoderFor(localModel);
  return (text) => findByEncoder(text, encode);
}

/** Throws `InputError` when the local judge's library or encoder cannot be had. */
export async function loadOfflineJudge(
  name: 'rules' | 'local',
  localModel: string,
  { marksActs }: Scope,
): Promise<OfflineJudge> {
  const findWording = await loadWordingJudge(name, localModel);
  if (!marksActs) return findWording;
  const { findActs } = await import('./acts/find.js');
  return async (text) => {
    const prose = jsonAsProse(text);
    return [...(await findWording(prose)), ...findActs(prose)];
  };
}
