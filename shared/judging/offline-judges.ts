import type { Passage } from './assessment.js';

export type OfflineJudge = (text: string) => Passage[] | Promise<Passage[]>;

export const isOfflineJudge = (name: string): name is 'rules' | 'local' =>
  name === 'rules' || name === 'local';

/** Throws `InputError` when the local judge's library or encoder cannot be had. */
export async function loadOfflineJudge(name: 'rules' | 'local', localModel: string): Promise<OfflineJudge> {
  if (name === 'rules') return (await import('./rules/find.js')).findByRules;
  const { encoderFor, findByEncoder } = await import('./local/find.js');
  const encode = await encoderFor(localModel);
  return (text) => findByEncoder(text, encode);
}
