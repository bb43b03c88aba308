import type { IncomingMessage } from 'node:http';
import { ACCOUNT, REGION } from './operator.js';
import type { Template } from './template.js';

/** One request to AWS, in IAM's terms. */
export interface AwsCall {
  service: string;
  operation: string;
  action: string;
  resource: string;
  /** What an S3 copy reads. */
  source?: string;
  /** The request, for services that speak JSON or forms. */
  input?: any;
}

const arn = (service: string, name: string) => `arn:aws:${service}:${REGION}:${ACCOUNT}:${name}`;

const RESOURCE_OF: Record<string, (input: any) => string> = {
  dynamodb: (input) =>
    arn('dynamodb', `table/${input.TableName ?? Object.keys(input.RequestItems ?? {})[0]}`),
  sqs: (input) => arn('sqs', input.QueueUrl?.split('/').at(-1)),
  kms: (input) => input.KeyId,
  secretsmanager: (input) => input.SecretId,
  sns: (input) => input.TopicArn,
};

function describeS3(method: string, url: URL): AwsCall {
  const path = decodeURIComponent(url.pathname.slice(1));
  const isObject = /\/./.test(path);
  const remove = url.searchParams.has('uploadId') ? 'AbortMultipartUpload' : 'DeleteObject';
  const onObject = {
    GET: 'GetObject',
    HEAD: 'GetObject',
    PUT: 'PutObject',
    POST: 'PutObject',
    DELETE: remove,
  };
  const onBucket = method === 'GET' && url.searchParams.has('list-type') ? 'ListBucket' : `${method}Bucket`;
  const operation = isObject ? onObject[method] : onBucket;
  return {
    service: 's3',
    operation,
    action: `s3:${operation}`,
    resource: `arn:aws:s3:::${path.replace(/\/$/, '')}`,
  };
}

/** Who signed a request, and what it asks for. A presigned address counts as a call by its signer. */
export function describeCall({ method, url = '', headers }: IncomingMessage, body: Buffer) {
  const address = new URL(url, 'http://127.0.0.1');
  const scope =
    address.searchParams.get('X-Amz-Credential') ??
    /Credential=([^,]+)/.exec(headers.authorization ?? '')?.[1];
  const [caller = '', , , service = ''] = scope?.split('/') ?? [];
  if (service === 's3') {
    const copied = headers['x-amz-copy-source'] as string | undefined;
    const source = copied && `arn:aws:s3:::${decodeURIComponent(copied)}`;
    return { caller, call: { ...describeS3(method!, address), source } };
  }

  const target = headers['x-amz-target'] as string | undefined;
  const input = target
    ? JSON.parse(body.toString())
    : Object.fromEntries(new URLSearchParams(body.toString()));
  const operation = target?.split('.').at(-1) ?? input.Action;
  // IAM has no action of its own for a batch of SQS messages.
  const action = `${service}:${service === 'sqs' ? operation.replace(/Batch$/, '') : operation}`;
  return {
    caller,
    call: { service, operation, action, resource: RESOURCE_OF[service]?.(input) ?? '', input },
  };
}

const compiled = new Map<string, RegExp>();

function asRegExp(pattern: string) {
  if (!compiled.has(pattern)) {
    const literals = pattern.split('*').map((literal) => literal.replace(/\W/g, '\\$&'));
    compiled.set(pattern, new RegExp(`^${literals.join('.*')}$`, 's'));
  }
  return compiled.get(pattern)!;
}

const matches = (patterns: string | string[], value: string) =>
  [patterns].flat().some((pattern) => asRegExp(pattern).test(value));

/** What the template lets one role do. */
export class RolePolicy {
  private readonly statements: any[];
  private readonly encryptionKey: string;

  constructor(template: Template, roleId: string) {
    this.encryptionKey = template.output('EncryptionKey');
    this.statements = template
      .resources('IAM::Policy')
      .filter(({ raw }) => raw.Properties.Roles.some(({ Ref }) => Ref === roleId))
      .flatMap(({ properties }) => properties.PolicyDocument.Statement);
  }

  allows(action: string, resource: string, viaService?: string) {
    const effects = this.statements
      .filter((statement) => matches(statement.Action, action) && matches(statement.Resource, resource))
      .filter(
        ({ Condition }) => !Condition || matches(Condition.StringEquals['kms:ViaService'], viaService ?? ''),
      )
      .map(({ Effect }) => Effect);
    return effects.includes('Allow') && !effects.includes('Deny');
  }

  /** Each service that holds data asks KMS for its key in the caller's name. */
  admits({ service, action, resource, source }: Omit<AwsCall, 'operation'>) {
    const mayUseKey = (use: string) =>
      this.allows(use, this.encryptionKey, `${service}.${REGION}.amazonaws.com`);
    return (
      this.allows(action, resource) &&
      (source === undefined || this.allows('s3:GetObject', source)) &&
      (service === 'kms' || ['kms:Decrypt', 'kms:GenerateDataKey'].every(mayUseKey))
    );
  }
}
