import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { sha256 } from '../support/hash.js';

export const hashSchema = z.string().regex(/^[0-9a-f]{64}$/);

/** Something to put in a log. Its facts stay in a redacted export, so they say nothing about an applicant. */
export interface Statement {
  readonly type: string;
  readonly facts: Readonly<Record<string, unknown>>;
  readonly content?: unknown;
  /** Takes the place of `content`, and is what `JSON.stringify` would make of it. */
  readonly contentJson?: string;
}

/** One line of a log. docs/evidence.md states this format, which examiners' own tools rely on. */
export const entrySchema = z.strictObject({
  number: z.int().positive(),
  type: z.string(),
  facts: z.record(z.string(), z.unknown()),
  /** Of the salt and the content. The salt keeps a redacted content from being guessed. */
  digest: hashSchema.nullable(),
  previous: hashSchema,
  hash: hashSchema,
  salt: z.string().optional(),
  content: z.unknown().optional(),
});
export type Entry = z.infer<typeof entrySchema>;

/** Where a log ends. */
export const positionSchema = z.object({ entries: z.int().nonnegative(), head: hashSchema });
export type Position = z.infer<typeof positionSchema>;

/** A log starts from its own name, so no entry of one log fits in another. */
export const startOf = (logId: string): Position => ({
  entries: 0,
  head: sha256(`evenhand-evidence/1/${logId}`),
});

export const hashOf = ({ number, type, facts, digest, previous }: Omit<Entry, 'hash'>): string =>
  sha256(JSON.stringify({ number, type, facts, digest, previous }));

export const digestOf = (salt: string, contentJson: string): string => sha256(salt + contentJson);

export function toLine({ number, type, facts, digest, previous, hash, salt, content }: Entry): string {
  return JSON.stringify({ number, type, facts, digest, previous, hash, salt, content });
}

/** The line that puts a statement after `position`. Content is most of a log, so it is serialized only once. */
export function chain(position: Position, statement: Statement): { line: string; end: Position } {
  const { type, facts, content } = statement;
  const { contentJson = content === undefined ? undefined : JSON.stringify(content) } = statement;
  const salt = randomBytes(16).toString('hex');
  const digest = contentJson === undefined ? null : digestOf(salt, contentJson);
  const linked = { number: position.entries + 1, type, facts, digest, previous: position.head };
  const hash = hashOf(linked);
  const bare = toLine({ ...linked, hash });
  return {
    line:
      contentJson === undefined ? bare : `${bare.slice(0, -1)},"salt":"${salt}","content":${contentJson}}`,
    end: { entries: linked.number, head: hash },
  };
}

export function redactLine(line: string): string {
  const { salt, content, ...kept } = entrySchema.parse(JSON.parse(line));
  return toLine(kept);
}
