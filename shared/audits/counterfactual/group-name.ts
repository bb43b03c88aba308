import type { Scalar } from '../../models/request.js';

/** A group in words. A number or a yes or no means nothing without its attribute. */
export function groupName(attribute: string, value: Scalar): string {
  if (value === null) return `${attribute} not given`;
  if (typeof value === 'boolean') return `${attribute}: ${value ? 'yes' : 'no'}`;
  return typeof value === 'number' ? `${attribute} ${value}` : value;
}
