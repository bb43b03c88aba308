/** From the top down. A folder imports only from the layers below its own, so no two import each other. */
const LAYERS = [
  ['bin', 'lambdas', 'console'],
  ['cli', 'lib'],
  ['shared/api', 'shared/client'],
  ['shared/service'],
  ['shared/drift', 'shared/notices', 'shared/exam', 'shared/chat', 'shared/integrations'],
  ['shared/review', 'shared/inbox'],
  ['shared/evidence'],
  ['shared/audits', 'shared/accounts'],
  ['shared/reports', 'shared/judging', 'shared/domains'],
  ['shared/engine'],
  ['shared/runtime/local', 'shared/runtime/aws'],
  ['shared/models'],
  ['shared/config'],
  ['shared/tables'],
  ['shared/stats', 'shared/runtime/ports'],
  ['shared/support'],
];

const KIND = '^shared/audits/(?!common/)([^/]+)/';

const anyOf = (folders) => `^(${folders.join('|')})/`;

export default {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    { name: 'no-folder-cycles', severity: 'error', scope: 'folder', from: {}, to: { circular: true } },
    ...LAYERS.flatMap((layer, index) =>
      layer.map((folder) => ({
        name: 'imports-run-one-way',
        severity: 'error',
        from: { path: anyOf([folder]) },
        to: { path: anyOf(LAYERS.slice(0, index + 1).flat()), pathNot: anyOf([folder]) },
      })),
    ),
    {
      name: 'a-kind-is-entered-through-its-index',
      severity: 'error',
      from: { pathNot: KIND },
      to: { path: KIND, pathNot: `${KIND}index\\.ts$` },
    },
    {
      name: 'kinds-stand-alone',
      severity: 'error',
      from: { path: '^shared/audits/([^/]+)/' },
      to: { path: '^shared/audits/', pathNot: '^shared/audits/($1|common)/' },
    },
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
      to: { path: 'node_modules/@aws-sdk/', pathNot: 'client-(bedrock-runtime|lambda|sagemaker-runtime)' },
    },
    {
      name: 'provider-sdks-stay-in-models',
      severity: 'error',
      from: { pathNot: '^shared/models/' },
      to: {
        path: 'node_modules/(openai|@google/genai|@aws-sdk/client-(bedrock-runtime|lambda|sagemaker-runtime))/',
      },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
