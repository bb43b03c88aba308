/** From the top down. A folder may import from its own layer and from those below it. */
const LAYERS = [
  ['bin', 'lambdas'],
  ['cli', 'lib'],
  ['shared/api', 'shared/client'],
  ['shared/service'],
  ['shared/oversight', 'shared/chat', 'shared/accounts', 'shared/reports'],
  ['shared/audits'],
  ['shared/engine', 'shared/domains'],
  ['shared/runtime/local', 'shared/runtime/aws'],
  ['shared/models', 'shared/tables', 'shared/stats', 'shared/config', 'shared/runtime/ports'],
  ['shared/support'],
];

const anyOf = (folders) => `^(${folders.join('|')})/`;

export default {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    ...LAYERS.slice(1).map((layer, index) => ({
      name: 'imports-run-one-way',
      severity: 'error',
      from: { path: anyOf(layer) },
      to: { path: anyOf(LAYERS.slice(0, index + 1).flat()) },
    })),
    {
      name: 'logic-knows-no-runtime',
      severity: 'error',
      from: { path: '^shared/', pathNot: '^shared/(runtime|service)/' },
      to: { path: '^shared/runtime/(local|aws)/' },
    },
    {
      name: 'aws-clients-stay-in-the-aws-runtime',
      severity: 'error',
      from: { pathNot: '^shared/runtime/aws/' },
      to: { path: 'node_modules/@aws-sdk/', pathNot: 'client-bedrock-runtime' },
    },
    {
      name: 'provider-sdks-stay-in-models',
      severity: 'error',
      from: { pathNot: '^shared/models/' },
      to: { path: 'node_modules/(openai|@google/genai|@aws-sdk/client-bedrock-runtime)/' },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
