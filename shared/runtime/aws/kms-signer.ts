import { GetPublicKeyCommand, SignCommand, type KMSClient } from '@aws-sdk/client-kms';
import { createPublicKey, hash } from 'node:crypto';
import { required } from '../../support/iterate.js';
import type { Signer } from '../ports/runtime.js';

/** KMS takes no longer a message, so past this it is sent the digest. The signature means the same. */
const MAX_RAW_BYTES = 4096;

export class KmsSigner implements Signer {
  private pem: string | undefined;

  constructor(
    private readonly client: KMSClient,
    private readonly keyId: string,
  ) {}

  async sign(message: Uint8Array): Promise<Uint8Array> {
    const subject =
      message.length > 0 && message.length <= MAX_RAW_BYTES
        ? ({ Message: message, MessageType: 'RAW' } as const)
        : ({ Message: hash('sha256', message, 'buffer'), MessageType: 'DIGEST' } as const);
    const command = new SignCommand({ KeyId: this.keyId, SigningAlgorithm: 'ECDSA_SHA_256', ...subject });
    return required((await this.client.send(command)).Signature, 'The signature');
  }

  async publicKey(): Promise<string> {
    if (this.pem !== undefined) return this.pem;
    const { PublicKey } = await this.client.send(new GetPublicKeyCommand({ KeyId: this.keyId }));
    const key = Buffer.from(required(PublicKey, 'The public key'));
    this.pem = createPublicKey({ key, format: 'der', type: 'spki' })
      .export({ type: 'spki', format: 'pem' })
      .toString();
    return this.pem;
  }
}
