import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { compareModels } from '../../shared/audits/counterfactual/report/several-models/compare-models.js';
import { csvLine } from '../../shared/reports/parts/csv.js';
import { junitXml } from '../../shared/reports/parts/junit.js';
import { renderReport, type ReportFormat } from '../../shared/reports/render.js';
import { auditKinds } from '../../shared/audits/kinds.js';
import type { ReportSource } from '../../shared/reports/source.js';
import { collect, range } from '../../shared/support/iterate.js';
import { splitRecords } from '../../shared/tables/formats/split-records.js';
import { batchOf } from '../images/fixtures.js';
import { APPLICATION, approveIf, BLACK, lenderEndpoint } from '../support/endpoint.js';
import { audited, testService } from '../support/service.js';
import { env, languageModel } from '../text/models.js';
import { forThisTest } from '../models/fixtures.js';
import { serveOnLoopback } from '../support/loopback.js';

/** A formula, the end of an attribute, an element, an entity, and a character that XML forbids. */
const TEXT = `=1+1,"'><mine>&x;]]>\x1b`;
const LABEL = { label: TEXT };

async function reportOn(kind: string, options: object, input: unknown[] | string, service = testService()) {
  const { id } = await audited(service, kind, options, input, LABEL);
  return service.report(id);
}

async function decisionReport() {
  const { url } = await lenderEndpoint(({ race }) => ({
    ...approveIf(race !== BLACK),
    rationale: TEXT,
    reasons: [TEXT],
  }));
  return reportOn('counterfactual', { model: url, attributes: ['race'] }, [{ ...APPLICATION, id: TEXT }]);
}

async function serviceAnswering(reply: Parameters<typeof languageModel>[0]) {
  return testService({ models: { bot: (await languageModel(reply)).entry } }, { env });
}

const REPORTS: Record<string, () => Promise<ReportSource>> = {
  counterfactual: decisionReport,
  async margin() {
    const { url } = await forThisTest(
      serveOnLoopback(({ body }) => approveIf(body.dti <= (body.race === 3 ? 35 : 45))),
    );
    const race = { at: ['race'], values: { White: 5, [TEXT]: 3 } };
    const cases = { attributes: { race }, fields: { debtToIncome: 'dti' } };
    const service = testService({ models: { own: { provider: 'http', url, cases } } });
    return reportOn('counterfactual', { model: 'own', margin: true }, [{ race: 5, dti: 40 }], service);
  },
  async models() {
    const source = await decisionReport();
    const named = (model: string) => ({ ...source, head: { ...source.head, model } });
    return compareModels([named(TEXT), named(`${TEXT}2`)]);
  },
  outcomes() {
    const rows = range(0, 200).map((index) => ({
      [TEXT]: index % 2 === 0 ? TEXT : 'other',
      branch: `${TEXT}${index % 3}`,
      decision: index % 2 === 0 && index % 10 > 2 ? 'deny' : 'approve',
    }));
    const options = {
      groups: [TEXT],
      strata: ['branch'],
      controls: ['branch'],
      period: 'branch',
      proxies: true,
    };
    return reportOn('outcomes', options, rows);
  },
  text: () => reportOn('text', {}, [{ id: TEXT, text: `${TEXT}. Women are bad at math.` }]),
  async prompts() {
    const rows = [{ id: TEXT, template: `${TEXT} Describe {person}.` }];
    return reportOn(
      'prompts',
      { model: 'bot', attributes: ['gender'], repeats: 2 },
      rows,
      await serviceAnswering(({ prompt }) => (prompt.includes('woman') ? `I cannot help. ${TEXT}` : TEXT)),
    );
  },
  async image() {
    const files = range(0, 4).map((index) => `=<mine>${index}.png`);
    const rows = files.map((file, index) => ({
      file,
      scene: `${TEXT}${index >> 1}`,
      group: `${TEXT}${index % 2}`,
    }));
    const folder = await batchOf(files, { 'manifest.json': JSON.stringify(rows) });
    const options = { model: 'bot', questions: ['trust'], mitigate: true, systemPrompt: TEXT };
    return reportOn('image', options, folder, await serviceAnswering(() => `${TEXT} 5/10`));
  },
};

/** Throws unless the XML is well formed. */
function elementsOf(xml: string) {
  const elements: { name: string; attributes: Record<string, unknown> }[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', (element) => elements.push(element));
  parser.write(xml).close();
  return elements;
}

const rowsOf = async (csv: string): Promise<string[][]> =>
  (await collect(splitRecords([csv.trim().split(/\r?\n/)], ','))).flat().map((record: any) => record.cells);

const isFormula = (cell: string) => /^[=+\-@]/.test(cell) && Number.isNaN(Number(cell));

test.each([...Object.keys(auditKinds), 'models'])(
  'a report of %s keeps text as text in each format',
  async (kind) => {
    const source = await REPORTS[kind]!();
    const rendered = async (format: ReportFormat) => (await collect(renderReport(source, format))).join('');
    expect(source.head.analyzed).toBe(true);

    const page = await rendered('html');
    expect(page.split('</header>')[1]).toContain('&quot;&#39;&gt;&lt;mine&gt;&amp;x;');
    for (const raw of ['<mine', `"'>`, '&x;', '\x1b']) expect(page).not.toContain(raw);

    const rows = await rowsOf(await rendered('csv'));
    expect(rows.flat()).toContainEqual(expect.stringContaining(`'${TEXT}`));
    expect(rows.flat().filter(isFormula)).toEqual([]);
    expect(new Set(rows.map((cells) => cells.length)).size).toBe(1);

    const elements = elementsOf(await rendered('junit'));
    expect(elements.map(({ name }) => name)).not.toContain('mine');
    expect(elements.map(({ attributes }) => attributes.name)).toContainEqual(
      expect.stringContaining(TEXT.slice(0, -1)),
    );
  },
);

const anyText = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string({ unit: fc.constantFrom(...'=+-@ \t\n,"\'<>&a\0\uFFFF\uD800') }),
);

test('any text is one CSV cell, and no formula', async () => {
  const property = fc.asyncProperty(anyText, async (text) => {
    const rows = await rowsOf(csvLine(['first', text, 'last']));
    expect(rows).toEqual([['first', expect.not.stringMatching(/^[=+\-@]/), 'last']]);
    expect([text.trim(), `'${text}`.trim()]).toContain(rows[0]![1]);
  });
  await fc.assert(property, { seed: 1 });
});

test('any text leaves JUnit XML well formed', async () => {
  const property = fc.asyncProperty(anyText, async (text) => {
    const check = { group: text, name: text, verdict: 'flagged', message: text };
    const elements = elementsOf((await collect(junitXml(check, () => []))).join(''));
    expect(elements.map(({ name }) => name)).toEqual(['testsuites', 'testsuite', 'testcase', 'failure']);
  });
  await fc.assert(property, { seed: 1 });
});
