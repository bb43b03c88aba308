import type { SeenCall } from './gate.js';

function sizeOf({ S, N, B, NS, M }: any): number {
  if (M) return itemSize(M);
  if (B) return Buffer.byteLength(B, 'base64');
  return Buffer.byteLength(S ?? N ?? NS.join(''));
}

const itemSize = (item = {}) =>
  Object.entries(item).reduce((sum, [name, value]) => sum + name.length + sizeOf(value), 0);
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const writeUnits = (...versions: object[]) =>
  Math.ceil(Math.max(1, ...versions.map((item) => itemSize(item))) / 1024);
const readUnits = (items: object[]) =>
  Math.max(1, Math.ceil(sum(items.map((item) => itemSize(item))) / 4096));

/** What one call is billed as. moto reports no true capacity, so units are worked out from the items' sizes. */
function unitsOf({ service, operation, input, output }: SeenCall): Record<string, number> {
  if (service === 's3') return { [/Put|List/.test(operation) ? 's3Writes' : 's3Reads']: 1 };
  if (service !== 'dynamodb') return { [service]: 1 };
  switch (operation) {
    case 'GetItem':
    case 'Query':
      return { readUnits: readUnits(output.Items ?? [output.Item]) };
    case 'BatchGetItem':
      return {
        readUnits: sum(
          Object.values<any[]>(output.Responses)
            .flat()
            .map((item) => readUnits([item])),
        ),
      };
    case 'BatchWriteItem': {
      const items = Object.values<any[]>(input.RequestItems).flat();
      return {
        writeUnits: sum(items.map(({ PutRequest }) => writeUnits(PutRequest.Item))),
        storedBytes: sum(items.map(({ PutRequest }) => itemSize(PutRequest.Item))),
      };
    }
    default:
      return {
        writeUnits: writeUnits(input.Item, output.Attributes),
        storedBytes: output.Attributes ? 0 : itemSize(input.Item),
      };
  }
}

export function meter(calls: SeenCall[]) {
  const units: Record<string, number> = {};
  const requests: Record<string, number> = {};
  for (const call of calls) {
    const name = `${call.handler} ${call.service}:${call.operation}`;
    requests[name] = (requests[name] ?? 0) + 1;
    for (const [unit, count] of Object.entries(unitsOf(call))) units[unit] = (units[unit] ?? 0) + count;
  }
  return { units, requests };
}
