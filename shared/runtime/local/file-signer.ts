import {
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  randomUUID,
  sign,
  type KeyObject,
} from 'node:crypto';
import { link, readFile, rm, writeFile } from 'node:fs/promises';
import { codeOf } from '../../support/errors.js';
import type { Signer } from '../ports/runtime.js';

/** Signs with a key in a file, which it makes when first needed. */
export class FileSigner implements Signer {
  private key: KeyObject | undefined;

  constructor(private readonly path: string) {}

  async sign(message: Uint8Array): Promise<Uint8Array> {
    return sign('sha256', message, await this.privateKey());
  }

  async publicKey(): Promise<string> {
    return createPublicKey(await this.privateKey())
      .export({ type: 'spki', format: 'pem' })
      .toString();
  }

  private async privateKey(): Promise<KeyObject> {
    this.key ??= createPrivateKey(
      await readFile(this.path).catch(async (error: unknown) => {
        if (codeOf(error) !== 'ENOENT') throw error;
        await this.createKey();
        return readFile(this.path);
      }),
    );
    return this.key;
  }

  private async createKey(): Promise<void> {
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const draft = `${this.path}.${randomUUID()}`;
    try {
      await writeFile(draft, privateKey.export({ type: 'pkcs8', format: 'pem' }), { mode: 0o600 });
      // Unlike a rename, a link never replaces the key that another process has just made.
      await link(draft, this.path);
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
    } finally {
      await rm(draft, { force: true });
    }
  }
}
