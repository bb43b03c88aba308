import { createPublicKey } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, jest } from '@jest/globals';
import fc from 'fast-check';
import { chain, startOf } from '../../shared/evidence/entry.js';
import { fingerprintOf, signatureOn } from '../../shared/evidence/signatures.js';
import { FileSigner } from '../../shared/runtime/local/file-signer.js';
import { audited, testService } from '../support/service.js';
import { tempFolder } from '../support/temp.js';
import { exported, sign, twoCases, verify } from '../review/support.js';

const linesIn = (path: string) => readFileSync(path, 'utf8').split(/(?<=\n)/);

/** Two audits, one with a sign-off and one with a kept file. */
async function anExport(redacted = false) {
  const service = testService();
  const id = await twoCases(service);
  await sign(service, id, 'a', 'Ann', { decision: 'approve', reason: 'The denial followed race. \uFFFD' });
  // The export seals this one, once it has its file.
  jest.spyOn(service.oversight.evidence, 'seal').mockResolvedValueOnce();
  const other = await audited(service, 'text', {}, [{ text: 'A sentence.' }]);
  await service.runtime.blobs.put(`audits/${other.id}/images/one.png`, 'The bytes of an image');
  const folder = await exported(service, { from: '2000-01-01', redacted });
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).slice(folder.length + 1))
    .sort();
  return { service, id, folder, files, log: `${id}/log.jsonl` };
}

/** What `verify` says while one file is replaced, or with no content removed. */
async function problemsWith(folder: string, file: string, content?: string | Buffer) {
  const path = join(folder, file);
  const original = readFileSync(path);
  if (content === undefined) rmSync(path);
  else writeFileSync(path, content);
  const { verdict, problems } = await verify(folder);
  writeFileSync(path, original);
  expect(verdict).toBe('altered');
  return problems.map((each) => `${each.file}: ${each.problem}`).join('\n');
}

describe.each([false, true])('an export (redacted: %s)', (redacted) => {
  it('fails on any changed byte, and names the file', async () => {
    const { folder, files } = await anExport(redacted);
    expect((await verify(folder)).verdict).toBe('intact');
    const edits = fc.constantFrom('flip', 'drop', 'insert');
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...files),
        fc.nat(),
        fc.integer({ min: 1, max: 255 }),
        edits,
        async (file, place, byte, edit) => {
          const bytes = readFileSync(join(folder, file));
          const at = place % bytes.length;
          const middle = { flip: [bytes[at] ^ byte], drop: [], insert: [byte, bytes[at]] }[edit];
          const changed = Buffer.concat([bytes.subarray(0, at), Buffer.from(middle), bytes.subarray(at + 1)]);
          expect(await problemsWith(folder, file, changed)).toContain(file);
        },
      ),
      { seed: 1, numRuns: 80 },
    );
  });

  it('fails on any entry that is changed, removed, added or moved, and names it', async () => {
    const { folder, log } = await anExport(redacted);
    const lines = linesIn(join(folder, log));
    const place = fc.nat(lines.length - 1);
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom('change', 'remove', 'add', 'swap'),
        place,
        place,
        async (edit, at, other) => {
          fc.pre(edit !== 'swap' || at < other);
          const edited = [...lines];
          if (edit === 'change') edited[at] = lines[at].replace('"facts":{', '"facts":{"note":1,');
          if (edit === 'remove') edited.splice(at, 1);
          if (edit === 'add') edited.splice(other, 0, lines[at]);
          if (edit === 'swap') [edited[at], edited[other]] = [lines[other], lines[at]];
          expect(await problemsWith(folder, log, edited.join(''))).toMatch(
            new RegExp(`${log}: entry ${at + 1}\\b`),
          );
        },
      ),
      { seed: 2, numRuns: 50 },
    );
  });

  it('fails on any file that is removed or added, and on a log cut short at a signature', async () => {
    const { folder, files, log } = await anExport(redacted);
    expect(files.some((file) => file.includes('/files/'))).toBe(!redacted);
    for (const file of files) expect(await problemsWith(folder, file)).toContain(`${file}: is missing`);
    expect(await problemsWith(folder, log, linesIn(join(folder, log)).slice(0, -2).join(''))).toContain(
      'entries 6 to 7 are missing',
    );
    const key = readFileSync(join(folder, 'public-key.pem'), 'utf8').replaceAll('\n', '\r\n');
    expect(await problemsWith(folder, 'public-key.pem', key)).toContain('it has Windows line ends');
    writeFileSync(join(folder, 'note.txt'), '');
    expect((await verify(folder)).problems).toEqual([{ file: 'note.txt', problem: 'was added' }]);
  });
});

it('does not let an entry be redacted after the export', async () => {
  const { folder, log } = await anExport();
  const lines = linesIn(join(folder, log));
  lines[5] = lines[5].replace(/,"salt":.*/, '}');
  expect(await problemsWith(folder, log, lines.join(''))).toContain('entry 6 (sign-off of item 0)');
});

describe('an export that is chained and signed afresh, with another key', () => {
  async function forged(edit: (entries: any[]) => any[]) {
    const service = testService();
    const id = await twoCases(service);
    await sign(service, id, 'b', 'Ann', { decision: 'deny' });
    const folder = await exported(service, { auditId: id });
    const signer = new FileSigner(join(tempFolder(), 'key.pem'));
    const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
    const { head } = manifest.logs[0];

    let [end, text] = [startOf(id), ''];
    for (const entry of edit(linesIn(join(folder, id, 'log.jsonl')).map((line) => JSON.parse(line)))) {
      const next = chain(
        end,
        entry.type === 'signature' ? await signatureOn(end, entry.facts.at, signer) : entry,
      );
      [end, text] = [next.end, `${text}${next.line}\n`];
    }
    const key = fingerprintOf(createPublicKey(await signer.publicKey()));
    const signed = Buffer.from(JSON.stringify({ ...manifest, key, logs: [{ ...manifest.logs[0], ...end }] }));
    writeFileSync(join(folder, id, 'log.jsonl'), text);
    writeFileSync(join(folder, 'manifest.json'), signed);
    writeFileSync(join(folder, 'manifest.sig'), await signer.sign(signed));
    writeFileSync(join(folder, 'public-key.pem'), await signer.publicKey());
    return { folder, head, trueKey: createPublicKey(await service.runtime.signer.publicKey()) };
  }

  const clearFlag = (entries: any[]) => {
    Object.assign(entries[1].content.record.result, { verdict: 'not-detected', findings: [] });
    return entries;
  };

  it('fails against the true key or a head noted earlier, and otherwise says that the key was not checked', async () => {
    const { folder, head, trueKey } = await forged((entries) => entries.slice(0, -2));
    expect(await verify(folder)).toMatchObject({ verdict: 'intact', keyChecked: false });
    expect((await verify(folder, { publicKeys: [trueKey] })).problems[0].problem).toContain('another key');
    expect((await verify(folder, { includes: [head] })).verdict).toBe('altered');
  });

  it('fails when a verdict does not follow from the replies', async () => {
    const { problems, verdict } = await verify((await forged(clearFlag)).folder);
    expect(verdict).toBe('altered');
    expect(problems[0].problem).toBe('entry 2 (item 0) records not-detected, but its replies give flagged');
  });

  it('is inconclusive, never intact, when it claims that another version gave that verdict', async () => {
    const { folder } = await forged((entries) => {
      entries[0].facts.evenhand = '0.0.1';
      return clearFlag(entries);
    });
    expect((await verify(folder)).verdict).toBe('inconclusive');
  });
});
