import { createPublicKey, randomBytes, randomUUID, verify } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { Message } from '../../shared/runtime/ports/queue.js';
import type { ListOptions } from '../../shared/runtime/ports/record-store.js';
import type { Runtime } from '../../shared/runtime/ports/runtime.js';
import { InputError, NotFoundError } from '../../shared/support/errors.js';
import { indexKey } from '../../shared/support/ids.js';
import { collect, range } from '../../shared/support/iterate.js';

export interface RuntimeUnderTest {
  /** Its secrets hold `CONTRACT_SECRET`, whose value is `kept`. */
  readonly runtime: Runtime;
  /** The messages that have come out of the queue since this was last called. */
  delivered(): Promise<Message[]>;
  /** The subjects of the notifications so far. */
  notified(): Promise<string[]>;
}

/** Random, so that no compression can make it small. */
const largeText = (bytes: number) => randomBytes(bytes).toString('base64');
const byBytes = (a: string, b: string) => Buffer.compare(Buffer.from(a), Buffer.from(b));

/** What every runtime promises. Each runs this same suite. */
export function describeRuntimeContract(subject: () => RuntimeUnderTest) {
  describeRecords(() => subject().runtime);
  describeBlobs('blobs', () => subject().runtime);
  describeBlobs('evidence', () => subject().runtime);

  describe('the queue', () => {
    test.each(['interactive', 'batch'] as const)('delivers every message of the %s lane', async (lane) => {
      const envelope = { auditId: 'contract', lane, hops: 2 };
      const tasks = range(0, 23).map((position): Message => ({
        type: 'task',
        ...envelope,
        round: 1,
        position,
      }));
      const advance: Message = { type: 'advance', ...envelope };
      await subject().runtime.queue.send(tasks.values());
      await subject().runtime.queue.send([advance]);
      await subject().runtime.queue.send([]);

      const delivered = await subject().delivered();
      expect(delivered).toHaveLength(24);
      expect(delivered).toEqual(expect.arrayContaining([...tasks, advance]));
    });

    test('never claims to hold an audit that it has not seen', async () => {
      expect(await subject().runtime.queue.holds('unknown')).not.toBe(true);
    });
  });

  test('secrets are found by name', async () => {
    expect(await subject().runtime.secrets.get('CONTRACT_SECRET')).toBe('kept');
    expect(await subject().runtime.secrets.get('ABSENT')).toBeUndefined();
  });

  test('a signature is ECDSA over P-256 and SHA-256, and fits only its message', async () => {
    const { signer } = subject().runtime;
    const message = Buffer.from('the head of a chain');
    const signature = await signer.sign(message);
    const key = createPublicKey(await signer.publicKey());

    expect(key.asymmetricKeyDetails?.namedCurve).toBe('prime256v1');
    expect(verify('sha256', message, key, signature)).toBe(true);
    expect(verify('sha256', Buffer.from('another'), key, signature)).toBe(false);
  });

  test('a notification arrives, whatever its subject', async () => {
    const awkward = `Drift in “prêt”\n${'x'.repeat(200)}`;
    await subject().runtime.notifier.notify(awkward, 'Details');
    expect(await subject().notified()).toContainEqual(expect.stringContaining(awkward));
  });
}

function describeRecords(runtime: () => Runtime) {
  // A runtime may lay out an audit's collections in a way of their own.
  describe.each(['things-$', 'audit/$/journal'])('records in %s', (pattern) => {
    const fresh = () => ({ records: runtime().records, name: pattern.replace('$', randomUUID()) });
    const first = (key: string, value: unknown = key) => ({ key, value, version: 1 });

    test('keep any JSON value under any key, apart from other collections', async () => {
      const { records, name } = fresh();
      const values = [
        null,
        0,
        -1.5,
        2 ** 60,
        '',
        '7',
        false,
        [],
        [3, 1],
        { 'a\0': ['\ud800', '😀'] },
        'é'.repeat(5000),
      ];
      const keys = ['', ' ', 'a\0b', 'a\0c', '\x01', '😀', 'é', 'e\u0301', '../x', '#0', 'K'.repeat(900)];
      const written = keys.map((key, index) => first(key, values[index]));
      for (const record of written) expect(await records.put(name, record)).toBe(true);

      expect(await records.getMany(name, [...keys, 'absent'])).toEqual([...written, undefined]);
      expect(await records.get(name, '')).toEqual(written[0]);
      expect(await records.get(name, 'x'.repeat(5000))).toBeUndefined();
      expect(await records.get(`${name}x`, '')).toBeUndefined();
      expect(await records.getMany(name, [])).toEqual([]);
    });

    test('are written only by a higher version, and by just one of several writers', async () => {
      const { records, name } = fresh();
      const wrote = await Promise.all(
        range(0, 6).map((value) => records.put(name, { key: 'k', value, version: 2 })),
      );
      expect(wrote.filter(Boolean)).toHaveLength(1);
      expect(await records.put(name, first('k'))).toBe(false);
      expect(await records.get(name, 'k')).toEqual({ key: 'k', value: wrote.indexOf(true), version: 2 });
      expect(await records.put(name, { key: 'k', value: 'later', version: 10 })).toBe(true);
    });

    test('are written, read, listed and deleted in bulk', async () => {
      const { records, name } = fresh();
      const many = range(0, 130).map((index) => first(indexKey(index), { index }));
      const keys = many.map(({ key }) => key);
      await records.put(name, { key: keys[0]!, value: 'replaced', version: 5 });
      await records.putMany(name, [first(keys[1]!, 'superseded'), ...many]);
      await records.putMany(name, []);

      expect(await records.getMany(name, keys.toReversed())).toEqual(many.toReversed());
      expect(await records.list(name, { after: keys[9], limit: 100 })).toEqual(many.slice(10, 110));
      await records.delete(name, [...keys.slice(0, 30), 'absent']);
      expect(await records.list(name, { limit: 500 })).toEqual(many.slice(30));
    });

    test('are listed in the order of their bytes, for any prefix, cursor and direction', async () => {
      const { records, name } = fresh();
      const text = (maxLength: number) =>
        fc.string({ unit: fc.constantFrom('\0', '/', '1', '22', '70', '\uffff', '😀'), maxLength });
      const keys = [...new Set(fc.sample(text(3), { seed: 1, numRuns: 80 }))].sort(byBytes);
      await records.putMany(
        name,
        keys.map((key) => first(key)),
      );

      const listings = fc.record(
        { prefix: text(2), after: text(3), descending: fc.boolean(), limit: fc.integer({ min: 1, max: 30 }) },
        { requiredKeys: ['limit'] },
      );
      async function agrees(options: ListOptions) {
        const { prefix = '', after, descending, limit } = options;
        const expected = (descending ? keys.toReversed() : keys)
          .filter((key) => key.startsWith(prefix))
          .filter((key) => after === undefined || byBytes(key, after) === (descending ? -1 : 1));
        expect((await records.list(name, options)).map(({ key }) => key)).toEqual(expected.slice(0, limit));
      }
      await fc.assert(fc.asyncProperty(listings, agrees), { seed: 1, numRuns: 50 });
    });

    test('hold values of megabytes like any other', async () => {
      const { records, name } = fresh();
      const [a, b, c] = [first('a', largeText(2 ** 20)), first('b', largeText(500_000)), first('c')];
      await records.put(name, a);
      await records.putMany(name, [b, c]);
      expect(await records.put(name, first('a', largeText(500_000)))).toBe(false);
      expect(await records.list(name, { limit: 3 })).toEqual([a, b, c]);

      await records.put(name, { key: 'a', value: 'small', version: 2 });
      await records.delete(name, ['b']);
      expect((await records.getMany(name, ['a', 'b'])).map((record) => record?.value)).toEqual([
        'small',
        undefined,
      ]);
    });

    test('add to a set once, and count every increment', async () => {
      const { records, name } = fresh();
      const sizes = await Promise.all([0, 5, 5, 9, 0].map((member) => records.addToSet(name, 'set', member)));
      expect(Math.max(...sizes)).toBe(3);
      expect(((await records.get(name, 'set'))!.value as number[]).toSorted()).toEqual([0, 5, 9]);

      const counts = await Promise.all(range(0, 5).map(() => records.increment(name, 'count')));
      expect(counts.toSorted()).toEqual([1, 2, 3, 4, 5]);
      expect(await records.get(name, 'count')).toEqual(first('count', 5));
      await records.put(name, first('seeded', 41));
      expect(await records.increment(name, 'seeded')).toBe(42);
    });
  });
}

function describeBlobs(store: 'blobs' | 'evidence', runtime: () => Runtime) {
  describe(store, () => {
    const fresh = () => ({ blobs: runtime()[store], folder: `audits/${randomUUID()}/` });
    const textOf = (bytes?: Uint8Array) => bytes && Buffer.from(bytes).toString();
    async function* streamOf(...parts: (string | Uint8Array | Error)[]) {
      for (const part of parts) {
        if (part instanceof Error) throw part;
        yield part;
      }
    }

    test('keeps text, bytes and streams', async () => {
      const { blobs, folder } = fresh();
      await blobs.put(`${folder}é +&%.txt`, 'prêt');
      await blobs.put(`${folder}deep/empty`, streamOf());
      await blobs.put(`${folder}b`, streamOf('one ', '', Uint8Array.from([116, 119, 111])));
      await blobs.put(`${folder.slice(0, -1)}x/other`, Uint8Array.from([1]));

      expect(textOf(await blobs.get(`${folder}é +&%.txt`))).toBe('prêt');
      expect(textOf(await blobs.get(`${folder}b`))).toBe('one two');
      expect(await blobs.size(`${folder}deep/empty`)).toBe(0);
      expect(await collect(blobs.list(folder))).toEqual(
        ['b', 'deep/empty', 'é +&%.txt'].map((name) => folder + name),
      );
    });

    test('lends a large blob as a file', async () => {
      const { blobs, folder } = fresh();
      const parts = range(0, 6).map(() => randomBytes(2 ** 20));
      await blobs.put(`${folder}large`, streamOf(...parts));
      const isWhole = await blobs.withFile(`${folder}large`, async (path) =>
        readFileSync(path).equals(Buffer.concat(parts)),
      );
      expect(isWhole).toBe(true);
    });

    test('copies a blob, and reads a range of it', async () => {
      const { blobs, folder } = fresh();
      await blobs.put(`${folder}é +.txt`, 'abcdef');
      await blobs.copy(`${folder}é +.txt`, `${folder}copy`);
      expect(textOf(await blobs.read(`${folder}copy`, 1, 4))).toBe('bcd');
      await expect(blobs.read(`${folder}gone`, 0, 1)).rejects.toThrow(NotFoundError);
      await expect(blobs.copy(`${folder}gone`, `${folder}copy`)).rejects.toThrow(NotFoundError);
    });

    test('shows nothing of a write that failed', async () => {
      const { blobs, folder } = fresh();
      await blobs.put(`${folder}kept`, 'before');
      for (const name of ['kept', 'new']) {
        await expect(blobs.put(folder + name, streamOf('half', new Error('cut off')))).rejects.toThrow(
          'cut off',
        );
      }
      expect(textOf(await blobs.get(`${folder}kept`))).toBe('before');
      expect(await collect(blobs.list(folder))).toEqual([`${folder}kept`]);
    });

    test('tells of a missing blob, and deletes one twice', async () => {
      const { blobs, folder } = fresh();
      const key = `${folder}gone`;
      await blobs.put(key, 'x');
      await blobs.delete(key);
      await blobs.delete(key);

      expect([await blobs.get(key), await blobs.size(key)]).toEqual([undefined, undefined]);
      expect(await collect(blobs.list(folder))).toEqual([]);
      await expect(blobs.withFile(key, async () => 0)).rejects.toThrow(NotFoundError);
    });

    test.each(['', '../up', 'a//b', 'a/./b', 'a\\b'])('refuses the key %j', async (key) => {
      await expect(fresh().blobs.put(key, 'x')).rejects.toThrow(InputError);
    });
  });
}
