import { createHash } from 'node:crypto';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { serveOnLoopback } from '../support/loopback.js';

/** An OpenID provider on loopback that signs everyone in at once, and holds each code to its PKCE challenge. */
export async function serveIdentityProvider() {
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  const begun = new Map<string, URLSearchParams>();
  const claims: Record<string, unknown> = { sub: 'u1', name: 'Loan Officer', groups: ['lending'] };

  /** What only the userinfo endpoint gives. */
  const withheld: Record<string, unknown> = {};
  const sign = (payload: object, issuedAt?: string) =>
    new SignJWT({ iss: server.url, ...payload })
      .setProtectedHeader({ alg: 'ES256' })
      .setIssuedAt(issuedAt)
      .setExpirationTime('5m')
      .sign(privateKey);

  const server = await serveOnLoopback(async ({ url, text, headers }, response) => {
    const { pathname, searchParams } = new URL(url, server.url);
    if (pathname === '/keys') return { keys: [await exportJWK(publicKey)] };
    if (pathname === '/userinfo') return { sub: claims.sub, ...withheld };
    if (pathname === '/authorize') {
      const code = crypto.randomUUID();
      begun.set(code, searchParams);
      const location = `${searchParams.get('redirect_uri')}?code=${code}&state=${searchParams.get('state')}`;
      return response.writeHead(302, { location }).end();
    }
    if (pathname !== '/token') {
      const endpoints = {
        authorization_endpoint: `${server.url}/authorize`,
        userinfo_endpoint: `${server.url}/userinfo`,
        token_endpoint: `${server.url}/token`,
      };
      return {
        issuer: server.url,
        id_token_signing_alg_values_supported: ['ES256'],
        jwks_uri: `${server.url}/keys`,
        ...endpoints,
      };
    }
    const form = new URLSearchParams(text);
    const refuse = (status: number, error: string, error_description: string, more = {}) =>
      response
        .writeHead(status, { 'content-type': 'application/json', ...more })
        .end(JSON.stringify({ error, error_description }));
    // As Okta does.
    if (headers.authorization && form.has('client_id'))
      return refuse(400, 'invalid_request', 'Two credentials');
    if (headers.authorization && headers.authorization !== `Basic ${btoa('console:s3cret-_.')}`)
      return refuse(401, 'invalid_client', 'Wrong secret', { 'www-authenticate': 'Basic realm="test"' });
    const asked = begun.get(form.get('code')!);
    begun.delete(form.get('code')!);
    const challenge = createHash('sha256').update(form.get('code_verifier')!).digest('base64url');
    if (asked?.get('code_challenge') !== challenge) return refuse(400, 'invalid_grant', 'Unknown code');
    const id_token = await sign({ aud: asked.get('client_id'), nonce: asked.get('nonce'), ...claims });
    return { access_token: 'opaque', token_type: 'Bearer', id_token };
  });
  const oidc = {
    issuer: server.url,
    audience: 'api',
    clientId: 'console',
    roles: { lending: 'officer', it: 'admin' } as const,
  };
  return { ...server, claims, withheld, oidc, sign };
}
