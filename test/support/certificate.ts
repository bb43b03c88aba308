import { generateKeyPairSync, sign, X509Certificate } from 'node:crypto';

function der(tag: number, ...parts: Buffer[]) {
  const body = Buffer.concat(parts);
  const { length } = body;
  const size = length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const sequence = (...parts: Buffer[]) => der(0x30, ...parts);
const objectId = (hex: string) => der(0x06, Buffer.from(hex, 'hex'));
const time = (text: string) => der(0x17, Buffer.from(text));

/** A certificate for `localhost` that is its own authority. Node can read certificates, but not make them. */
export function privateCertificate() {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const ed25519 = sequence(objectId('2b6570'));
  const commonName = sequence(der(0x31, sequence(objectId('550403'), der(0x0c, Buffer.from('localhost')))));
  const signed = sequence(
    der(0x02, Buffer.from([1])),
    ed25519,
    commonName,
    sequence(time('200101000000Z'), time('491231000000Z')),
    commonName,
    publicKey.export({ type: 'spki', format: 'der' }),
  );
  const whole = sequence(signed, ed25519, der(0x03, Buffer.from([0]), sign(null, signed, privateKey)));
  return {
    cert: new X509Certificate(whole).toString(),
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
  };
}
