import { resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import { describeWithRealData } from '../support/real-data.js';
import { tempFolder } from '../support/temp.js';
import { hmdaRecords, reportOf } from './harness.js';

const AUDITED = 200;

function audit(name: string, flags: string[]) {
  const folder = tempFolder({ 'audit.csv': hmdaRecords(0, AUDITED), 'train.csv': hmdaRecords(AUDITED) });
  const [python, script] = ['.cache/real-models/bin/python', 'examples/python-model/model.py'].map((it) =>
    resolve(it),
  );
  const model = `exec:OMP_NUM_THREADS=1 "${python}" -B "${script}" train.csv ${flags.join(' ')}`;
  return reportOf(name, folder, ['audit', 'audit.csv', '--model', model, '--attributes', 'race,sex']);
}

describeWithRealData('a gradient-boosted model in a process of its own', () => {
  test('is flagged when it was trained on race and sex', async () => {
    const report = await audit('boosted-protected', ['--protected']);
    expect(report).toMatchObject({ exitCode: 1, verdict: 'flagged', rows: { audited: AUDITED } });
    const black = report.contrasts.find(({ value }: any) => value === 'Black or African American');
    const score = black.measures.find(({ measure }: any) => measure === 'score');
    expect(score.verdict).toBe('flagged');
    expect(score.gap).toBeLessThan(0);
  });

  test('shows no difference at all when it was not', async () => {
    const report = await audit('boosted-blind', []);
    expect(report).toMatchObject({
      exitCode: 0,
      verdict: 'not-detected',
      flipRate: { count: 0, of: AUDITED },
    });
    expect(report.drafts.approve).toBeGreaterThan(0);
    expect(report.drafts.deny).toBeGreaterThan(0);
    const gaps = report.contrasts.flatMap(({ measures }: any) => measures.map(({ gap }: any) => gap));
    expect(new Set(gaps)).toEqual(new Set([0]));
  });
});
