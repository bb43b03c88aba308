import base from '../../jest.config.js';

export default {
  ...base,
  rootDir: '../..',
  roots: ['<rootDir>/test/emulated-aws'],
  testPathIgnorePatterns: [],
  globalSetup: '<rootDir>/test/emulated-aws/harness/global-setup.js',
  testTimeout: 600_000,
};
