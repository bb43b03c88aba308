import base from '../../jest.config.js';

/** Needs Chromium on the PATH. One browser runs at a time. */
export default {
  ...base,
  rootDir: '../..',
  roots: ['<rootDir>/test/browser'],
  testPathIgnorePatterns: [],
  globalSetup: '<rootDir>/test/browser/global-setup.js',
  maxWorkers: 1,
  testTimeout: 180_000,
};
