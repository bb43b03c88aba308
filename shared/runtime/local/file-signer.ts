import {
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  randomUUID,
  sign,
  type KeyObject,
} from 'node:crypto';
import { link, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { codeOf, LostError } from '../../support/errors.js';
import type { Signer } from '../ports/runtime.js';

const publicPemOf = (key: KeyObject): string =>
  createPublicKey(key).export({ type: 'spki', format: 'pem' }).toString();

/** Signs with a key in a file. It makes the first key when that is first needed, and no other unless told to. */
export class FileSigner implements Signer {
  private known: { pem: string; key: KeyObject } | undefined;

  constructor(
    private readonly path: string,
    private readonly evidenceFolder: string,
  ) {}

  async sign(message: Uint8Array): Promise<Uint8Array> {
    return sign('sha256', message, await this.privateKey());
  }

  async publicKey(): Promise<string> {
    return publicPemOf(await this.privateKey());
  }

  replaceKey(announce: (nextPublicKey: string) => Promise<void>): Promise<void> {
    return this.withNewKey(async (draft, key) => {
      await announce(publicPemOf(key));
      await rename(draft, this.path);
    });
  }

  /** The file is read each time, so that a running server follows a rotation. */
  private async privateKey(): Promise<KeyObject> {
    const pem = await readFile(this.path, 'utf8').catch(async (error: unknown) => {
      if (codeOf(error) !== 'ENOENT') throw error;
      await this.createFirstKey();
      return readFile(this.path, 'utf8');
    });
    if (this.known?.pem !== pem) this.known = { pem, key: createPrivateKey(pem) };
    return this.known.key;
  }

  private async createFirstKey(): Promise<void> {
    const stored = await readdir(this.evidenceFolder, { recursive: true }).catch(() => []);
    // Another process may have made the key and signed with it meanwhile.
    if (
      stored.some((name) => name.endsWith('.jsonl.gz')) &&
      !(await readFile(this.path).catch(() => false))
    ) {
      throw new LostError(
        `The signing key ${this.path} is missing, and evidence was signed with it. Put it back from a backup. ` +
          'If it is gone for good, run "evenhand rotate-key --lost".',
      );
    }
    // Unlike a rename, a link never replaces the key that another process has just made.
    await this.withNewKey((draft) => link(draft, this.path)).catch((error: unknown) => {
      if (codeOf(error) !== 'EEXIST') throw error;
    });
  }

  private async withNewKey(install: (draft: string, key: KeyObject) => Promise<void>): Promise<void> {
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const draft = `${this.path}.${randomUUID()}`;
    try {
      await writeFile(draft, privateKey.export({ type: 'pkcs8', format: 'pem' }), { mode: 0o600 });
      await install(draft, privateKey);
    } finally {
      await rm(draft, { force: true });
    }
  }
}
