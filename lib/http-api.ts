import { RemovalPolicy } from 'aws-cdk-lib/core';
import {
  AccessLogField,
  AccessLogFormat,
  EndpointType,
  LambdaIntegration,
  LogGroupLogDestination,
  MethodLoggingLevel,
  ResponseTransferMode,
  RestApi,
  type IResource,
} from 'aws-cdk-lib/aws-apigateway';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import { except } from './exceptions.js';
import { Firewall } from './firewall.js';
import type { Functions } from './functions.js';
import { accountWideName } from './names.js';
import type { Settings } from './props.js';

/** The route and not the path, which can hold an applicant's case number. */
const ACCESS_LOG = {
  requestId: AccessLogField.contextRequestId(),
  time: AccessLogField.contextRequestTime(),
  ip: AccessLogField.contextIdentitySourceIp(),
  method: AccessLogField.contextHttpMethod(),
  route: AccessLogField.contextResourcePath(),
  status: AccessLogField.contextStatus(),
  latency: AccessLogField.contextResponseLatency(),
};

const CHECKED_IN_FUNCTION =
  'The function checks API keys and OIDC tokens, with the same code as on one machine.';

/** Under /v1. A model can take longer than the 29 seconds that a buffered response is given. */
const WAITS_ON_A_MODEL = ['chat', 'conversations', 'image-ratings'];

function sendAll(resource: IResource, integration: LambdaIntegration): void {
  for (const each of [resource, resource.addResource('{proxy+}')]) each.addMethod('ANY', integration);
}

/** A REST API that passes every request to the application. */
export class HttpApi extends Construct {
  readonly restApi: RestApi;

  constructor(scope: Construct, id: string, functions: Functions, settings: Settings) {
    super(scope, id);
    const logs = new LogGroup(this, 'AccessLogs', { retention: RetentionDays.ONE_YEAR });
    this.restApi = new RestApi(this, 'Evenhand', {
      // Its metrics go by this name.
      restApiName: accountWideName(this, 'api'),
      endpointTypes: [EndpointType.REGIONAL],
      // Otherwise PDFs and archives would be mangled as text.
      binaryMediaTypes: ['*/*'],
      cloudWatchRole: settings.setApiLoggingRole,
      cloudWatchRoleRemovalPolicy: settings.setApiLoggingRole ? RemovalPolicy.RETAIN : undefined,
      deployOptions: {
        stageName: 'live',
        accessLogDestination: new LogGroupLogDestination(logs),
        accessLogFormat: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG)),
        loggingLevel: MethodLoggingLevel.ERROR,
        throttlingRateLimit: settings.apiRequestsPerSecond,
        throttlingBurstLimit: 2 * settings.apiRequestsPerSecond,
      },
    });
    this.restApi.node.tryRemoveChild('Endpoint');
    this.addRoutes(functions);

    if (settings.waf) new Firewall(this, 'Firewall', this.restApi.deploymentStage, settings);
    else
      except(
        this.restApi.deploymentStage,
        'APIG3',
        'WAF has a monthly charge, so the "waf" setting turns it on.',
      );
    this.explainExceptions();
  }

  private addRoutes({ api, streamingApi }: Functions): void {
    const buffered = new LambdaIntegration(api.function, { allowTestInvoke: false });
    const streamed = new LambdaIntegration(streamingApi.function, {
      allowTestInvoke: false,
      responseTransferMode: ResponseTransferMode.STREAM,
      timeout: streamingApi.function.timeout,
    });
    const { root } = this.restApi;
    const v1 = root.addResource('v1');
    const auth = root.addResource('auth');
    for (const resource of [root, v1, auth]) sendAll(resource, buffered);
    sendAll(auth.addResource('guests'), streamed);
    for (const name of WAITS_ON_A_MODEL) sendAll(v1.addResource(name), streamed);
  }

  private explainExceptions(): void {
    except(
      this.restApi,
      'APIG2',
      'The function validates each request against the schemas of its OpenAPI document.',
    );
    for (const method of this.restApi.methods) {
      except(method, 'APIG4', CHECKED_IN_FUNCTION);
      except(method, 'COG4', CHECKED_IN_FUNCTION);
    }
    const loggingRole = this.restApi.node.tryFindChild('CloudWatchRole');
    const policy = 'arn:<AWS::Partition>:iam::aws:policy/service-role/AmazonAPIGatewayPushToCloudWatchLogs';
    if (loggingRole)
      except(loggingRole, `IAM4[Policy::${policy}]`, 'API Gateway requires this policy to write logs.');
  }
}
