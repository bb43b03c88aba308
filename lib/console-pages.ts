import { DockerImage, FileSystem, RemovalPolicy, Stack } from 'aws-cdk-lib/core';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import { BlockPublicAccess, Bucket, BucketEncryption, type CfnBucket } from 'aws-cdk-lib/aws-s3';
import { Asset } from 'aws-cdk-lib/aws-s3-assets';
import { BucketDeployment, CacheControl, Source } from 'aws-cdk-lib/aws-s3-deployment';
import { Construct } from 'constructs';
import { cpSync, existsSync } from 'node:fs';
import { packageFile } from '../shared/support/package-files.js';
import { Access } from './access.js';
import { except } from './exceptions.js';
import type { Settings } from './props.js';
import type { Storage } from './storage.js';

/** The built console in a private bucket, copied there at each deployment. */
export class ConsolePages extends Construct {
  readonly bucket: Bucket;

  constructor(scope: Construct, id: string, storage: Storage, network: Settings['network']) {
    super(scope, id);
    const stack = Stack.of(this);
    const bucket = new Bucket(this, 'Bucket', {
      blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
      encryption: BucketEncryption.S3_MANAGED,
      enforceSSL: true,
      serverAccessLogsBucket: storage.accessLogs,
      serverAccessLogsPrefix: 'console/',
      removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
    });
    this.bucket = bucket;

    const built = builtConsole(this);
    const logGroup = new LogGroup(this, 'Logs', { retention: RetentionDays.ONE_YEAR });
    const role = new Role(this, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
    const access = new Access(role, storage)
      .allow(['logs:CreateLogStream', 'logs:PutLogEvents'], [logGroup.logGroupArn])
      .allow(['s3:GetObject'], [built.bucket.arnForObjects(built.s3ObjectKey)])
      .allow(['s3:ListBucket', 's3:GetBucketTagging'], [bucket.bucketArn])
      .allow(['s3:PutObject'], [bucket.arnForObjects('*')]);
    if (network) access.networkInterfaces();
    const everyFile = `<${stack.getLogicalId(bucket.node.defaultChild as CfnBucket)}.Arn>/*`;
    except(
      role,
      `IAM5[Resource::${everyFile}]`,
      "It writes the console's files, whose names change with each release.",
    );

    new BucketDeployment(this, 'Copy', {
      sources: [Source.bucket(built.bucket, built.s3ObjectKey)],
      destinationBucket: bucket,
      // CDK's own grants are far wider.
      role: role.withoutPolicyUpdates(),
      logGroup,
      // Each file is checked for a change when it is asked for, so a release needs no invalidation.
      cacheControl: [CacheControl.noCache()],
      // A tab that is open during a release still asks for the old files.
      prune: false,
      ...network,
    });
    for (const copier of stack.node.children) {
      if (!(copier instanceof LambdaFunction) || !copier.node.id.startsWith('Custom::CDKBucketDeployment'))
        continue;
      copier.node.addDependency(role);
      except(copier, 'L1', 'aws-cdk-lib chooses the runtime of its own function.');
    }
  }
}

/** As a bundling step, the copy is skipped whenever that of the functions' code is. */
function builtConsole(scope: Construct): Asset {
  const folder = packageFile('dist', 'console');
  const isWanted = Stack.of(scope).bundlingRequired;
  if (isWanted && !existsSync(folder)) throw new Error(`${folder} is missing. Run "npm run build".`);
  function tryBundle(target: string): boolean {
    cpSync(folder, target, { recursive: true });
    return true;
  }
  return new Asset(scope, 'Built', {
    path: packageFile('dist'),
    assetHash: isWanted ? FileSystem.fingerprint(folder) : 'console',
    bundling: { local: { tryBundle }, image: DockerImage.fromRegistry('scratch') },
  });
}
