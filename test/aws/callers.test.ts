import { expect, test } from '@jest/globals';
import { connectionOf } from '../../lambdas/support/connection.js';
import { createApp } from '../../shared/api/app.js';
import { callerAddress } from '../../shared/api/caller.js';
import { testService } from '../support/service.js';

const [EDGE, STRANGER, OFFICE] = ['198.51.100.1', '203.0.113.7', '192.0.2.5'];
const TOKEN = 'of the stack';

/** Asks the application, in this process, for guests' passes as API Gateway would. */
function gateway() {
  const app = createApp(testService({ api: { signIn: { guests: true } } }));
  return async (sourceIp: string, headers = {}) => {
    const request = new Request('http://127.0.0.1/auth/guests', { method: 'POST', headers });
    const event: any = { requestContext: { identity: { sourceIp } } };
    return (await app.fetch(request, connectionOf(event, request, TOKEN))).status;
  };
}
const viewer = (address: string, token = TOKEN) => ({
  'x-evenhand-edge': token,
  'x-evenhand-viewer': address,
});

test("one viewer of CloudFront uses up their own limit, and no one else's", async () => {
  const ask = gateway();
  for (const status of [201, 201, 201, 429]) expect(await ask(EDGE, viewer(STRANGER))).toBe(status);
  expect(await ask(STRANGER)).toBe(429);
  expect(await ask(EDGE, viewer(OFFICE))).toBe(201);
});

test("a caller of the API's own address counts as that address, whatever its headers say", async () => {
  const ask = gateway();
  for (const status of [201, 201, 201, 429])
    expect(await ask(STRANGER, { ...viewer(OFFICE, 'another'), 'x-forwarded-for': OFFICE })).toBe(status);
  expect(await ask(OFFICE)).toBe(201);
});

test.each([
  [`${OFFICE}:50123`, { peer: EDGE }, 1, OFFICE],
  ['[2001:db8:1:2::9]:443', { peer: EDGE }, 1, '2001:db8:1:2'],
  [`${STRANGER}, ${OFFICE}, ${EDGE}`, { peer: EDGE, isPeerListed: true }, 1, OFFICE],
  [`${OFFICE}, ${STRANGER}, ${EDGE}`, { peer: EDGE, isPeerListed: true, viewer: STRANGER }, 2, OFFICE],
])('behind trusted proxies, %s is counted by its caller', (forwarded, connection, proxies, address) => {
  const request = new Request('http://127.0.0.1', { headers: { 'x-forwarded-for': forwarded } });
  expect(callerAddress(request, connection, proxies)).toBe(address);
});
