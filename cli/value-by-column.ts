import { InvalidArgumentError } from 'commander';

export function valueByColumn(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, column, value] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (column === undefined || value === undefined)
    throw new InvalidArgumentError('Write it as COLUMN=VALUE.');
  return { ...earlier, [column.trim()]: value.trim() };
}
