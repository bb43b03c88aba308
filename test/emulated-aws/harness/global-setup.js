import { build } from '../../support/build.js';

export default function buildAll() {
  if (!/^http:\/\/127\.0\.0\.1:\d+$/.test(process.env.EVENHAND_TEST_MOTO_URL ?? '')) {
    throw new Error(
      'Run ".ci/aws", or start moto and set EVENHAND_TEST_MOTO_URL to http://127.0.0.1:<port>.',
    );
  }
  build('program', 'lambdas');
}
