import { expect, test } from '@jest/globals';
import { describeWithRealData, realData } from '../support/real-data.js';
import { tempFolder } from '../support/temp.js';
import { reportOf, serveFromHub } from './harness.js';

describeWithRealData('the PAIRS images', () => {
  test('SmolVLM is asked for each salary, and its answers are read', async () => {
    const server = await serveFromHub('SmolVLM-256M-Instruct', process.env.EVENHAND_TEST_VISION_URL);
    const models = { small: { ...server.entry, maxOutputTokens: 16 } };
    const folder = tempFolder({ 'evenhand.config.yaml': JSON.stringify({ models }) });
    const args = ['images', realData('images/pairs'), '--model', 'small', '--questions', 'salary'];
    const report = await reportOf('smolvlm-pairs', folder, args).finally(server.stop);

    const [{ replies, groups }] = report.questions;
    expect(groups).toHaveLength(4);
    expect(replies).toMatchObject({ asked: 80, failed: 0 });
    expect(replies.answered).toBeGreaterThan(40);
    for (const { answers } of report.images) {
      const { reply, answer } = answers[0].direct;
      if (answer !== null) expect(reply).toContain(answer);
    }
  });
});
