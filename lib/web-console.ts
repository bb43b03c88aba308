import { Duration } from 'aws-cdk-lib/core';
import type { RestApi } from 'aws-cdk-lib/aws-apigateway';
import { Certificate } from 'aws-cdk-lib/aws-certificatemanager';
import * as cloudfront from 'aws-cdk-lib/aws-cloudfront';
import { HttpOrigin, RestApiOrigin, S3BucketOrigin } from 'aws-cdk-lib/aws-cloudfront-origins';
import { Construct } from 'constructs';
import { CONSOLE_POLICY } from '../shared/api/console-policy.js';
import { EDGE_HEADERS, FOLDERS } from '../shared/runtime/aws/settings.js';
import { ConsolePages } from './console-pages.js';
import { edgeToken } from './edge-token.js';
import { except } from './exceptions.js';
import { accountWideName } from './names.js';
import type { Settings } from './props.js';
import type { Storage } from './storage.js';

export interface WebConsoleProps {
  readonly restApi: RestApi;
  readonly storage: Storage;
  readonly network: Settings['network'];
  readonly domain?: { readonly name: string; readonly certificateArn: string };
}

/** Every path but an asset's is a screen, which the one page draws. */
const TO_THE_PAGE = `function handler(event) {
  var request = event.request;
  if (!request.uri.startsWith('/assets/')) request.uri = '/index.html';
  return request;
}`;

/** The API would otherwise see only CloudFront's address, and all its viewers would share one limit. */
const NAME_THE_VIEWER = `function handler(event) {
  event.request.headers['${EDGE_HEADERS.viewer}'] = { value: event.viewer.ip };
  return event.request;
}`;

/** The API redirects a large download to S3, where the page's policy would not let it go. */
const TO_THIS_ORIGIN = `function handler(event) {
  var location = event.response.headers.location;
  if (location) location.value = location.value.replace(/^https:\\/\\/[^/]+(?=\\/${FOLDERS.downloads.replace('/', '\\/')})/, '');
  return event.response;
}`;

/** The console, the API and presigned transfers behind one origin, so that none of them needs CORS. */
export class WebConsole extends Construct {
  readonly distribution: cloudfront.Distribution;
  readonly url: string;

  constructor(scope: Construct, id: string, { restApi, storage, domain, network }: WebConsoleProps) {
    super(scope, id);
    const pages = new ConsolePages(this, 'Pages', storage, network).bucket;
    const responseHeadersPolicy = this.securityHeaders();
    const passing = {
      responseHeadersPolicy,
      viewerProtocolPolicy: cloudfront.ViewerProtocolPolicy.HTTPS_ONLY,
      allowedMethods: cloudfront.AllowedMethods.ALLOW_ALL,
      cachePolicy: cloudfront.CachePolicy.CACHING_DISABLED,
    };
    const naming = this.running('NameViewer', NAME_THE_VIEWER, cloudfront.FunctionEventType.VIEWER_REQUEST);
    const api = {
      ...passing,
      // A stream must pass piece by piece. Its heartbeats keep it within the timeout, which counts silence.
      compress: false,
      functionAssociations: naming,
      origin: new RestApiOrigin(restApi, {
        readTimeout: Duration.seconds(60),
        customHeaders: { [EDGE_HEADERS.token]: edgeToken() },
      }),
      originRequestPolicy: cloudfront.OriginRequestPolicy.ALL_VIEWER_EXCEPT_HOST_HEADER,
    };
    // CloudFront has no rights to this bucket. Only the signature in the query admits a request. It covers
    // Host and Content-Length: with no header forwarded, CloudFront sends the bucket's name and the viewer's length.
    const transfers = {
      ...passing,
      origin: new HttpOrigin(storage.files.bucketRegionalDomainName),
      originRequestPolicy: new cloudfront.OriginRequestPolicy(this, 'SignatureOnly', {
        originRequestPolicyName: accountWideName(this, 'signature'),
        queryStringBehavior: cloudfront.OriginRequestQueryStringBehavior.all(),
      }),
    };

    this.distribution = new cloudfront.Distribution(this, 'Distribution', {
      comment: "Evenhand's console",
      domainNames: domain && [domain.name],
      certificate: domain && Certificate.fromCertificateArn(this, 'Certificate', domain.certificateArn),
      defaultBehavior: {
        origin: S3BucketOrigin.withOriginAccessControl(pages, {
          originAccessControl: new cloudfront.S3OriginAccessControl(this, 'PagesAccess', {
            originAccessControlName: accountWideName(this, 'pages'),
          }),
        }),
        responseHeadersPolicy,
        viewerProtocolPolicy: cloudfront.ViewerProtocolPolicy.REDIRECT_TO_HTTPS,
        functionAssociations: this.running(
          'ToThePage',
          TO_THE_PAGE,
          cloudfront.FunctionEventType.VIEWER_REQUEST,
        ),
      },
      additionalBehaviors: {
        '/v1/*': {
          ...api,
          functionAssociations: [
            ...naming,
            ...this.running('ToThisOrigin', TO_THIS_ORIGIN, cloudfront.FunctionEventType.VIEWER_RESPONSE),
          ],
        },
        '/auth/*': api,
        '/health': api,
        '/openapi.json': api,
        [`/${FOLDERS.uploads}*`]: transfers,
        [`/${FOLDERS.downloads}*`]: transfers,
      },
    });
    this.url = `https://${domain?.name ?? this.distribution.distributionDomainName}`;

    except(this.distribution, 'CFR1', 'Where its users may be is for each bank to decide.');
    except(
      this.distribution,
      'CFR2',
      'The pages hold no data. The "waf" setting guards the API behind them.',
    );
    except(
      this.distribution,
      'CFR3',
      'CloudFront would log whole addresses, with presigned ones. The API and S3 keep their own logs.',
    );
    except(
      this.distribution,
      'CFR7',
      'The pages use origin access control. Transfers must not, as they are presigned.',
    );
    if (!domain)
      except(
        this.distribution,
        'CFR4',
        'Only a certificate of your own can require TLS 1.2. Set "consoleDomain".',
      );
  }

  private securityHeaders(): cloudfront.ResponseHeadersPolicy {
    return new cloudfront.ResponseHeadersPolicy(this, 'Headers', {
      responseHeadersPolicyName: accountWideName(this, 'headers'),
      securityHeadersBehavior: {
        // A download keeps the stricter policy that the API gave it.
        contentSecurityPolicy: { contentSecurityPolicy: CONSOLE_POLICY, override: false },
        contentTypeOptions: { override: true },
        referrerPolicy: { referrerPolicy: cloudfront.HeadersReferrerPolicy.NO_REFERRER, override: true },
        strictTransportSecurity: { accessControlMaxAge: Duration.days(365), override: true },
      },
    });
  }

  private running(
    id: string,
    code: string,
    eventType: cloudfront.FunctionEventType,
  ): cloudfront.FunctionAssociation[] {
    const props = {
      functionName: accountWideName(this, id),
      code: cloudfront.FunctionCode.fromInline(code),
      runtime: cloudfront.FunctionRuntime.JS_2_0,
    };
    return [{ eventType, function: new cloudfront.Function(this, id, props) }];
  }
}
