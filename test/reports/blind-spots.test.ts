import { expect, it } from '@jest/globals';
import { renderForTerminal, renderReport } from '../../shared/reports/render.js';
import { collect } from '../../shared/support/iterate.js';
import { applications, approveIf, lenderEndpoint } from '../support/endpoint.js';
import { audited, testService } from '../support/service.js';

it('every output shows a blind spot ahead of the figures', async () => {
  const { url } = await lenderEndpoint(() => approveIf(true));
  const service = testService();
  const { id } = await audited(
    service,
    'counterfactual',
    { model: url, attributes: ['sex'] },
    applications(20),
  );
  const source = await service.report(id);
  const as = async (format) => (await collect(renderReport(source, format))).join('');

  for (const text of [await renderForTerminal(source, false), await as('html')])
    expect(text).toMatch(
      /this is no pass.*What stands in the way of a pass.*every case the same answer.*Cases audited/s,
    );
  expect(await as('csv')).toMatch(
    /,audit_verdict,blind_spots\r?\n.*,inconclusive,"The model gave every case/,
  );
  expect(await as('junit')).toMatch(/<error message="inconclusive: [^"]*every case the same answer/);
});
