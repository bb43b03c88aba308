import type { AttributeValue } from '@aws-sdk/client-dynamodb';
import { gunzipSync, gzipSync } from 'node:zlib';

/** Writes are billed by the kilobyte, keys included. Anything shorter stays readable in the AWS console. */
const MAX_PLAIN_BYTES = 850;

/** A whole number is stored as one, so that it can be incremented. */
export function encodeContent(value: unknown): AttributeValue {
  if (Number.isSafeInteger(value)) return { N: String(value) };
  const json = JSON.stringify(value);
  return Buffer.byteLength(json) <= MAX_PLAIN_BYTES ? { S: json } : { B: gzipSync(json) };
}

export function decodeContent({ N, NS, S, B }: AttributeValue): unknown {
  if (N !== undefined) return Number(N);
  if (NS) return NS.map(Number);
  return JSON.parse(B ? gunzipSync(B).toString() : String(S));
}
