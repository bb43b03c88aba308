export default {
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  // These suites need more than Node, and have their own commands.
  testPathIgnorePatterns: ['/test/(emulated-aws|browser|real-models)/'],
  globalSetup: '<rootDir>/test/support/global-setup.js',
  setupFiles: ['<rootDir>/test/support/environment.js'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: { '\\.ts$': '<rootDir>/test/support/transform.js' },
  testTimeout: 120_000,
  maxWorkers: 2,
  workerIdleMemoryLimit: '1GB',
};
