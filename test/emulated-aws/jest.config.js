import base from '../../jest.config.js';

export default {
  ...base,
  rootDir: '../..',
  roots: ['<rootDir>/test/emulated-aws'],
  testPathIgnorePatterns: [],
  globalSetup: '<rootDir>/test/emulated-aws/harness/global-setup.js',
  // A file mostly waits, as each call passes through three processes in turn.
  maxWorkers: 4,
  testTimeout: 600_000,
};
