import { App, Stack, Validations } from 'aws-cdk-lib/core';
import { Match, Template } from 'aws-cdk-lib/assertions';
import { Vpc } from 'aws-cdk-lib/aws-ec2';
import { Bucket } from 'aws-cdk-lib/aws-s3';
import { beforeAll, describe, expect, jest, test } from '@jest/globals';
import { AwsSolutionsChecks } from 'cdk-nag';
import { createCdkApp } from '../../lib/app.js';
import { Evenhand, type EvenhandProps } from '../../lib/index.js';
import { tempFile, tempFolder } from '../support/temp.js';

const WITHOUT_CODE = { 'aws:cdk:bundling-stacks': [] };

const PROFILE = 'arn:aws:bedrock:us-east-1:111122223333:application-inference-profile/a1b2';
const CHATBOT = 'arn:aws:lambda:us-west-2:111122223333:function:chatbot';

const appWith = (evenhand: object | string) =>
  createCdkApp({ outdir: tempFolder(), context: { ...WITHOUT_CODE, evenhand } });

/** Synthesis runs cdk-nag, so a template that comes back has passed it. */
const templateOf = (app: App) => Template.fromJSON(app.synth().stacks[0]!.template);

const all = (template: Template, type: string): any[] =>
  Object.values(template.findResources(`AWS::${type}`));
const propertiesOf = (template: Template, type: string, id: string) =>
  Object.entries(template.findResources(`AWS::${type}`)).find(([logicalId]) => logicalId.includes(id))![1]
    .Properties;
const statementsOf = (template: Template, name: string): any[] =>
  propertiesOf(template, 'IAM::Policy', `Functions${name}Role`).PolicyDocument.Statement;

describe('the default stack', () => {
  let template: Template;
  beforeAll(async () => {
    template = templateOf(await appWith({}));
  });

  test('encrypts its data, can restore it, and keeps it when deleted', () => {
    template.hasResourceProperties('AWS::DynamoDB::Table', {
      SSESpecification: { SSEType: 'KMS' },
      PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
    });
    template.allResourcesProperties('AWS::SQS::Queue', { KmsMasterKeyId: Match.anyValue() });
    template.allResourcesProperties('AWS::SNS::Topic', { KmsMasterKeyId: Match.anyValue() });
    template.allResourcesProperties('AWS::S3::Bucket', { BucketEncryption: Match.anyValue() });
    template.hasResourceProperties('AWS::KMS::Key', { KeySpec: 'ECC_NIST_P256', KeyUsage: 'SIGN_VERIFY' });
    for (const type of ['DynamoDB::Table', 'S3::Bucket', 'KMS::Key']) {
      template.allResources(`AWS::${type}`, {
        DeletionPolicy: 'RetainExceptOnCreate',
        UpdateReplacePolicy: 'Retain',
      });
    }
  });

  test("lets no role delete an object's old versions, which expire with the table's restore points", () => {
    const policies = JSON.stringify(all(template, 'IAM::Policy'));
    expect(policies).toContain('"s3:DeleteObject"');
    expect(policies).not.toMatch(/"s3:(DeleteObjectVersion|[A-Za-z]*\*)/);
    for (const id of ['Files', 'Evidence']) {
      const { Rules } = propertiesOf(template, 'S3::Bucket', id).LifecycleConfiguration;
      expect(Rules.find((rule) => !rule.Prefix).NoncurrentVersionExpiration).toEqual({ NoncurrentDays: 35 });
    }
  });

  test('expires uploads, scratch files and downloads, and no other files', () => {
    const { Rules } = propertiesOf(template, 'S3::Bucket', 'Files').LifecycleConfiguration;
    expect(Rules.filter((rule) => rule.ExpirationInDays).map((rule) => rule.Prefix)).toEqual([
      'uploads/',
      'scratch/',
      'downloads/',
    ]);
  });

  test('reads each queue with partial failures, a cap, and six timeouts of visibility', () => {
    const { Resources } = template.toJSON();
    const mappings = all(template, 'Lambda::EventSourceMapping');
    expect(mappings).toHaveLength(6);
    for (const { Properties: mapping } of mappings) {
      const queueId = mapping.EventSourceArn['Fn::GetAtt'][0];
      const [queue, target] = [Resources[queueId].Properties, Resources[mapping.FunctionName.Ref].Properties];
      expect(mapping.FunctionResponseTypes).toEqual(['ReportBatchItemFailures']);
      expect(mapping.ScalingConfig.MaximumConcurrency).toBeGreaterThanOrEqual(2);
      expect(queue.VisibilityTimeout).toBe(6 * target.Timeout);
      expect(target.ReservedConcurrentExecutions).toBeUndefined();
      expect('RedrivePolicy' in queue).toBe(!queueId.includes('Dead'));
    }
  });

  test('gives each function a role of its own, with no wildcard action and no "*" resource', () => {
    const roles = all(template, 'Lambda::Function').map(({ Properties }) => Properties.Role['Fn::GetAtt'][0]);
    expect(new Set(roles).size).toBe(roles.length);
    for (const { Action, Resource } of all(template, 'IAM::Policy').flatMap(
      (each) => each.Properties.PolicyDocument.Statement,
    )) {
      expect(JSON.stringify(Action)).not.toContain('*');
      expect([Resource].flat()).not.toContain('*');
    }
  });

  test('keeps the admin key, the signing key and the evidence from the workers', () => {
    for (const guarded of ['AdminKey', 'SigningKey', 'StorageEvidence']) {
      expect(JSON.stringify(statementsOf(template, 'Api'))).toContain(guarded);
      expect(JSON.stringify(statementsOf(template, 'Worker'))).not.toContain(guarded);
    }
  });

  test('sends every alarm to the topic, and takes a silent schedule for a fault', () => {
    template.allResourcesProperties('AWS::CloudWatch::Alarm', {
      AlarmActions: [{ Ref: Match.stringLikeRegexp('Notifications') }],
    });
    const dashboard = JSON.stringify(all(template, 'CloudWatch::Dashboard'));
    for (const name of ['DeadLetters', 'StuckAudits', 'ApiErrors', 'PausedAudits', 'Heartbeat']) {
      expect(propertiesOf(template, 'CloudWatch::Alarm', `Monitoring${name}`).AlarmDescription).toBeDefined();
      expect(dashboard).toContain(`Monitoring${name}`);
    }
    expect(propertiesOf(template, 'CloudWatch::Alarm', 'Heartbeat').TreatMissingData).toBe('breaching');
    template.allResourcesProperties('AWS::Scheduler::Schedule', {
      Target: { RetryPolicy: { MaximumRetryAttempts: 0 } },
    });
  });

  test('has nothing that costs extra or cannot be undone', () => {
    template.resourceCountIs('AWS::WAFv2::WebACL', 0);
    template.allResourcesProperties('AWS::S3::Bucket', { ObjectLockEnabled: Match.absent() });
  });
});

describe('with every option', () => {
  let template: Template;
  beforeAll(() => {
    const app = new App({ outdir: tempFolder(), context: WITHOUT_CODE });
    const stack = new Stack(app, 'Bank');
    const vpc = Vpc.fromVpcAttributes(stack, 'Vpc', {
      vpcId: 'vpc-12345678',
      availabilityZones: ['us-east-1a'],
      privateSubnetIds: ['subnet-12345678'],
      privateSubnetRouteTableIds: ['rtb-12345678'],
    });
    new Evenhand(stack, 'Evenhand', {
      config: {
        models: {
          nova: { provider: 'bedrock', model: 'us.amazon.nova-pro-v1:0' },
          tagged: { provider: 'bedrock', model: PROFILE },
          rules: { provider: 'lambda', function: 'underwrite:live' },
          risk: { provider: 'sagemaker', endpoint: 'risk', region: 'eu-west-1' },
        },
        chat: { model: `lambda:${CHATBOT}` },
      },
      proxy: { url: 'http://proxy.example.com:3128', except: ['.example.com', 'localhost'] },
      certificateAuthorities: tempFile('ca.pem', '-----BEGIN CERTIFICATE-----'),
      waf: true,
      evidenceLockDays: 760,
      notifyEmails: ['compliance@example.com'],
      browserOrigins: ['https://console.example.com'],
      setApiLoggingRole: false,
      network: { vpc },
    });
    Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
    template = templateOf(app);
  });

  test('each takes effect', () => {
    template.resourceCountIs('AWS::WAFv2::WebACLAssociation', 1);
    template.resourceCountIs('AWS::ApiGateway::Account', 0);
    template.hasResourceProperties('AWS::SNS::Subscription', { Endpoint: 'compliance@example.com' });
    template.allResourcesProperties('AWS::Lambda::Function', {
      VpcConfig: { SubnetIds: ['subnet-12345678'] },
    });
    expect(
      propertiesOf(template, 'S3::Bucket', 'Evidence').ObjectLockConfiguration.Rule.DefaultRetention,
    ).toEqual({ Mode: 'COMPLIANCE', Days: 760 });
    expect(propertiesOf(template, 'S3::Bucket', 'Files')).toMatchObject({
      CorsConfiguration: { CorsRules: [{ AllowedOrigins: ['https://console.example.com'] }] },
    });
  });

  test('workers may call only the models that are configured', () => {
    const spelled = (arn) => arn['Fn::Join']?.[1].map((part) => part.Ref?.slice(5) ?? part).join('') ?? arn;
    const granted = (action: string) =>
      statementsOf(template, 'Worker')
        .filter(({ Action }) => Action.includes(action))
        .flatMap(({ Resource, Condition }) =>
          [Resource].flat().map((arn) => (Condition ? [spelled(arn), Condition] : spelled(arn))),
        );
    expect(granted('bedrock:InvokeModel')).toEqual([
      'arn:Partition:bedrock:Region:AccountId:inference-profile/us.amazon.nova-pro-v1:0',
      'arn:Partition:bedrock:*::foundation-model/amazon.nova-pro-v1:0',
      PROFILE,
      [
        'arn:Partition:bedrock:*::foundation-model/*',
        { StringEquals: { 'bedrock:InferenceProfileArn': PROFILE } },
      ],
    ]);
    expect(granted('lambda:InvokeFunction')).toEqual([
      'arn:Partition:lambda:Region:AccountId:function:underwrite:live',
      CHATBOT,
    ]);
    expect(granted('sagemaker:InvokeEndpoint')).toEqual([
      'arn:Partition:sagemaker:eu-west-1:AccountId:endpoint/risk',
    ]);
  });

  test('workers are given the proxy and the private authorities', () => {
    expect(propertiesOf(template, 'Lambda::Function', 'Worker').Environment.Variables).toMatchObject({
      HTTPS_PROXY: 'http://proxy.example.com:3128',
      NO_PROXY: '.example.com,localhost',
      NODE_EXTRA_CA_CERTS: '/var/task/authorities.pem',
    });
  });
});

describe('synthesis fails', () => {
  const slow = {
    provider: 'http',
    url: 'https://model.example.com',
    limits: { timeoutSeconds: 280 },
  } as const;

  test.each<[EvenhandProps, string]>([
    [{ config: { models: { slow } } }, 'raise workerTimeoutSeconds to 310'],
    [{ config: { chat: { judge: 'local' } } }, 'chat.judge'],
    [
      { config: { models: { own: { provider: 'exec', command: 'python m.py' } } } },
      'own is code on this machine',
    ],
    [{ config: { models: { own: { provider: 'file', path: 'm.js' } } } }, 'own is code on this machine'],
    [{ config: { chat: { judge: 'exec:./judge' } } }, 'exec:./judge is code on this machine'],
    [{ proxy: { url: 'http://me:secret@proxy.example.com' } }, 'proxy.url'],
    [{ certificateAuthorities: 'missing.pem' }, 'certificateAuthorities'],
    [{ batchWorkers: 1 }, 'batchWorkers'],
    [{ browserOrigins: ['*'] }, 'browserOrigins.0'],
    [{ notifyEmails: ['nobody'] }, 'notifyEmails.0'],
  ])('on %j', (props, message) => {
    expect(() => new Evenhand(new Stack(), 'Evenhand', props)).toThrow(message);
  });

  test('on a misspelled setting or a bad configuration', async () => {
    await expect(appWith('{"wafs":true}')).rejects.toThrow('wafs');
    await expect(
      appWith({ configFile: tempFile('c.yaml', 'models: {a: {provider: http}}') }),
    ).rejects.toThrow('models.a.url');
  });

  test('on a finding of cdk-nag', async () => {
    const app = await appWith({});
    new Bucket(app.node.findChild('Evenhand'), 'Unlogged');
    const printed = jest.spyOn(console, 'error').mockReturnValue();
    expect(() => app.synth()).toThrow(/AwsSolutions-S1|Validation failed/);
    printed.mockRestore();
  });
});

test('the console, the API and presigned transfers share one origin, under one policy', async () => {
  const template = templateOf(await appWith({}));
  const { DistributionConfig } = propertiesOf(template, 'CloudFront::Distribution', 'Console');
  const { CacheBehaviors: behaviors, DefaultCacheBehavior: pages } = DistributionConfig;
  const paths = ['/v1/*', '/auth/*', '/health', '/openapi.json', '/uploads/*', '/downloads/*'];
  expect(behaviors.map((behavior) => behavior.PathPattern)).toEqual(paths);
  for (const behavior of behaviors)
    expect(behavior.ResponseHeadersPolicyId).toEqual(pages.ResponseHeadersPolicyId);

  const codeOf = (id: string) => propertiesOf(template, 'CloudFront::Function', id).FunctionCode;
  const run = (id: string, event: object) =>
    new Function('event', `${codeOf(id)}; return handler(event)`)(event);
  const served = ['/audits/1', '/assets/a.js'].map((uri) => run('ToThePage', { request: { uri } }).uri);
  expect(served).toEqual(['/index.html', '/assets/a.js']);
  const headers = { location: { value: 'https://files.s3.example/downloads/1?X-Amz-Signature=a' } };
  expect(run('ToThisOrigin', { response: { headers } }).headers.location.value).toBe(
    '/downloads/1?X-Amz-Signature=a',
  );

  const claimed = { 'x-evenhand-viewer': { value: '192.0.2.1' } };
  expect(run('NameViewer', { viewer: { ip: '192.0.2.9' }, request: { headers: claimed } }).headers).toEqual({
    'x-evenhand-viewer': { value: '192.0.2.9' },
  });
  const originOf = ({ TargetOriginId }) => DistributionConfig.Origins.find(({ Id }) => Id === TargetOriginId);
  for (const behavior of behaviors.slice(0, 2)) {
    expect(JSON.stringify(behavior.FunctionAssociations)).toContain('NameViewer');
    expect(behavior.Compress).toBe(false);
    for (const name of ['FunctionsApi', 'FunctionsStreamingApi']) {
      const { EVENHAND_EDGE_TOKEN } = propertiesOf(template, 'Lambda::Function', name).Environment.Variables;
      expect(originOf(behavior).OriginCustomHeaders).toEqual([
        { HeaderName: 'x-evenhand-edge', HeaderValue: EVENHAND_EDGE_TOKEN },
      ]);
    }
  }

  // A presigned address holds only at the bucket's own name, with its whole query, and with no second signature.
  expect(originOf(behaviors[4]).DomainName['Fn::GetAtt']).toEqual([
    expect.stringContaining('Files'),
    'RegionalDomainName',
  ]);
  expect(originOf(behaviors[4])).not.toHaveProperty('OriginAccessControlId');
  expect(behaviors[4].AllowedMethods).toContain('PUT');
  expect(
    propertiesOf(template, 'CloudFront::OriginRequestPolicy', '').OriginRequestPolicyConfig,
  ).toMatchObject({
    HeadersConfig: { HeaderBehavior: 'none' },
    QueryStringsConfig: { QueryStringBehavior: 'all' },
  });
});

test('two stacks in one account share no name, in one region or in two', () => {
  const namesIn = (stackName: string, region: string): string[] => {
    const app = new App({ outdir: tempFolder(), context: WITHOUT_CODE });
    new Evenhand(new Stack(app, 'Same', { stackName, env: { region } }), 'Evenhand', { waf: true });
    const template = templateOf(app);
    const named = [
      'CloudFront::OriginAccessControl',
      'CloudFront::OriginRequestPolicy',
      'CloudFront::ResponseHeadersPolicy',
      'CloudFront::Function',
      'ApiGateway::RestApi',
    ];
    return named
      .flatMap((type) => all(template, type))
      .map(({ Properties }) => Properties.Name ?? Object.values<any>(Properties)[0].Name)
      .concat(all(template, 'WAFv2::WebACL')[0].Properties.VisibilityConfig.MetricName);
  };
  const long = 'Evenhand-for-the-fair-lending-team-of-the-bank-in-';
  const names = [
    ...namesIn(`${long}test`, 'ap-southeast-2'),
    ...namesIn(`${long}production`, 'ap-southeast-2'),
    ...namesIn(`${long}production`, 'us-east-1'),
  ];
  expect(new Set(names).size).toBe(24);
  for (const name of names) expect(name).toMatch(/^[\w-]{1,64}$/);
});
