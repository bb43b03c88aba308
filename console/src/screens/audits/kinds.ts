import type { Audit } from '../../api/types';

export const KIND_NAMES: Readonly<Record<string, string>> = {
  counterfactual: 'Decisions',
  outcomes: 'Outcomes',
  image: 'Images',
  text: 'Texts',
  prompts: 'Paired prompts',
};

export const kindName = (kind: string): string => KIND_NAMES[kind] ?? kind;

export const isMoving = ({ status }: Audit): boolean => status === 'queued' || status === 'running';

/** Only an audit that is done has a verdict. */
export const standingOf = ({ status, verdict }: Audit): string =>
  status === 'done' ? (verdict ?? status) : status;
