import base from '../../jest.config.js';

export default {
  ...base,
  rootDir: '../..',
  roots: ['<rootDir>/test/real-models'],
  testPathIgnorePatterns: [],
  testTimeout: 3_600_000,
  maxWorkers: 1,
};
