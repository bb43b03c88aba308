import { InvalidArgumentError } from 'commander';

/** A figure that goes into a legal notice is never guessed from another spelling. */
export function plainNumber(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text))
    throw new InvalidArgumentError('Give digits alone, such as 180000 or 6.5.');
  return Number(text);
}
