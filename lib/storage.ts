import { Duration, RemovalPolicy } from 'aws-cdk-lib/core';
import { AttributeType, BillingMode, Table, TableEncryption } from 'aws-cdk-lib/aws-dynamodb';
import { Key, KeySpec, KeyUsage } from 'aws-cdk-lib/aws-kms';
import {
  BlockPublicAccess,
  Bucket,
  BucketEncryption,
  HttpMethods,
  ObjectLockRetention,
  type BucketProps,
} from 'aws-cdk-lib/aws-s3';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { Construct } from 'constructs';
import { FOLDERS } from '../shared/runtime/aws/settings.js';
import { except } from './exceptions.js';
import type { Settings } from './props.js';

/** As far back as the table can be restored, so that a restored record still finds its files. */
const RECOVERY_WINDOW = Duration.days(35);

/** An audit's files outlive the longest wait that a queue can give it. */
const TRANSIENT_FOLDERS = {
  [FOLDERS.uploads]: Duration.days(14),
  [FOLDERS.scratch]: Duration.days(14),
  [FOLDERS.downloads]: Duration.days(1),
};

/** Kept when the stack is deleted, though not when its first creation is rolled back. */
const removalPolicy = RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE;

/** Everything that holds data or keys. */
export class Storage extends Construct {
  readonly encryptionKey: Key;
  readonly signingKey: Key;
  readonly table: Table;
  readonly accessLogs: Bucket;
  readonly files: Bucket;
  readonly evidence: Bucket;
  readonly providerKeys: Secret;
  readonly adminKey: Secret;

  constructor(scope: Construct, id: string, { evidenceLockDays, browserOrigins }: Settings) {
    super(scope, id);
    const encryptionKey = new Key(this, 'EncryptionKey', {
      description: "Encrypts Evenhand's data",
      enableKeyRotation: true,
      removalPolicy,
    });
    this.encryptionKey = encryptionKey;
    this.signingKey = new Key(this, 'SigningKey', {
      description: "Signs Evenhand's evidence",
      keySpec: KeySpec.ECC_NIST_P256,
      keyUsage: KeyUsage.SIGN_VERIFY,
      removalPolicy,
    });

    this.table = new Table(this, 'Records', {
      partitionKey: { name: 'pk', type: AttributeType.STRING },
      sortKey: { name: 'sk', type: AttributeType.STRING },
      billingMode: BillingMode.PAY_PER_REQUEST,
      encryption: TableEncryption.CUSTOMER_MANAGED,
      encryptionKey,
      pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
      removalPolicy,
    });

    const closed = { blockPublicAccess: BlockPublicAccess.BLOCK_ALL, enforceSSL: true, removalPolicy };
    this.accessLogs = new Bucket(this, 'AccessLogs', {
      ...closed,
      // S3 delivers access logs under no other kind of key.
      encryption: BucketEncryption.S3_MANAGED,
      lifecycleRules: [{ expiration: Duration.days(400) }],
    });
    const forData = (name: string): BucketProps => ({
      ...closed,
      encryptionKey,
      bucketKeyEnabled: true,
      versioned: true,
      serverAccessLogsBucket: this.accessLogs,
      serverAccessLogsPrefix: `${name}/`,
    });
    const tidy = {
      abortIncompleteMultipartUploadAfter: Duration.days(1),
      noncurrentVersionExpiration: RECOVERY_WINDOW,
      expiredObjectDeleteMarker: true,
    };

    this.files = new Bucket(this, 'Files', { ...forData('files'), lifecycleRules: [tidy] });
    for (const [prefix, expiration] of Object.entries(TRANSIENT_FOLDERS)) {
      this.files.addLifecycleRule({ prefix, expiration, noncurrentVersionExpiration: Duration.days(1) });
    }
    if (browserOrigins.length > 0) this.allowBrowsers(browserOrigins);

    this.evidence = new Bucket(this, 'Evidence', {
      ...forData('evidence'),
      lifecycleRules: [tidy],
      objectLockDefaultRetention:
        evidenceLockDays === undefined
          ? undefined
          : ObjectLockRetention.compliance(Duration.days(evidenceLockDays)),
    });

    this.providerKeys = new Secret(this, 'ProviderKeys', {
      description: "The secrets that Evenhand's configuration names, as a JSON object",
      secretObjectValue: {},
      encryptionKey,
      removalPolicy,
    });
    except(this.providerKeys, 'SMG4', 'Model providers issue these keys, so AWS cannot rotate them.');
    this.adminKey = new Secret(this, 'AdminKey', {
      description: "Evenhand's first admin key, with which to create the others",
      generateSecretString: { passwordLength: 48, excludePunctuation: true },
      encryptionKey,
    });
    except(
      this.adminKey,
      'SMG4',
      'It is used once, to create named keys. Any new value takes effect in a minute.',
    );
  }

  /** Lets pages from these origins use the presigned addresses that the API gives them. */
  allowBrowsers(origins: readonly string[]): void {
    this.files.addCorsRule({
      allowedOrigins: [...origins],
      allowedMethods: [HttpMethods.GET, HttpMethods.PUT],
      allowedHeaders: ['content-type'],
      exposedHeaders: ['content-disposition'],
      maxAge: 3600,
    });
  }
}
