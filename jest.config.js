const TRANSFORM = '<rootDir>/test/support/transform.js';

export default {
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  // These suites need more than Node, and have their own commands.
  testPathIgnorePatterns: ['/test/(emulated-aws|browser|real-models)/'],
  globalSetup: '<rootDir>/test/support/global-setup.js',
  setupFiles: ['<rootDir>/test/support/environment.js'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  // Of the packages, only those that tests spend long in.
  transform: { '\\.ts$': TRANSFORM, '/node_modules/(zod|bcryptjs)/index\\.js$': TRANSFORM },
  transformIgnorePatterns: [],
  testTimeout: 120_000,
  maxWorkers: 2,
  workerIdleMemoryLimit: '1GB',
  coverageProvider: 'v8',
  collectCoverageFrom: ['{cli,lambdas,lib,shared}/**/*.ts'],
  coverageReporters: ['text-summary', 'html'],
};
