import { expect, it } from '@jest/globals';
import { Evenhand, InputError } from '../../shared/index.js';
import { APPLICATION, lenderEndpoint } from '../support/endpoint.js';
import { tempFolder } from '../support/temp.js';

it('the library returns whole reports, and throws when there is none', async () => {
  const { url } = await lenderEndpoint((_application, { response }) => response.writeHead(401).end());
  const evenhand = await Evenhand.open({ home: tempFolder(), config: {} });

  const report = await evenhand.audit([APPLICATION], { model: 'scorecard', attributes: ['sex'] });
  expect(report).toMatchObject({ verdict: 'not-detected', calls: 2, cases: [{ id: '1' }] });
  expect(await evenhand.render(report.id, 'junit')).toContain('failures="0"');
  expect((await evenhand.text([{ text: 'The branch opens at nine.' }])).items).toMatchObject([
    { status: 'fair' },
  ]);

  await expect(evenhand.audit('absent.csv', { model: 'scorecard' })).rejects.toThrow(InputError);
  await expect(evenhand.audit([APPLICATION], { model: url })).rejects.toThrow(/is paused.*401/);
  await evenhand.close();
});
