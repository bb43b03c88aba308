const SOURCE = ['cli', 'lambdas', 'lib', 'shared'];
const TRANSFORM = '<rootDir>/test/support/transform.js';

export default {
  // The source is listed so that coverage counts the files that no test loads.
  roots: ['test', ...SOURCE].map((folder) => `<rootDir>/${folder}`),
  testMatch: ['**/*.test.ts'],
  // These suites need more than Node, and have their own commands.
  testPathIgnorePatterns: ['/test/(emulated-aws|browser|real-models)/'],
  testEnvironment: '<rootDir>/test/support/sandbox.js',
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
  collectCoverageFrom: SOURCE.map((folder) => `${folder}/**/*.ts`),
  coverageReporters: ['text-summary', 'html'],
};
