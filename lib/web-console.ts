import { Duration, Stack } from 'aws-cdk-lib';
import type { RestApi } from 'aws-cdk-lib/aws-apigateway';
import { Certificate } from 'aws-cdk-lib/aws-certificatemanager';
import * as cloudfront from 'aws-cdk-lib/aws-cloudfront';
import { HttpOrigin, RestApiOrigin, S3BucketOrigin } from 'aws-cdk-lib/aws-cloudfront-origins';
import { Construct } from 'constructs';
import { CONSOLE_POLICY } from '../shared/api/console-policy.js';
import { FOLDERS } from '../shared/runtime/aws/settings.js';
import { ConsolePages } from './console-pages.js';
import { except } from './exceptions.js';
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
    const api = {
      ...passing,
      origin: new RestApiOrigin(restApi, { readTimeout: Duration.seconds(60) }),
      originRequestPolicy: cloudfront.OriginRequestPolicy.ALL_VIEWER_EXCEPT_HOST_HEADER,
    };
    // CloudFront has no rights to this bucket. Only the signature in the query admits a request.
    const transfers = {
      ...passing,
      origin: new HttpOrigin(storage.files.bucketRegionalDomainName),
      originRequestPolicy: new cloudfront.OriginRequestPolicy(this, 'SignatureOnly', {
        originRequestPolicyName: this.accountWideName('signature'),
        queryStringBehavior: cloudfront.OriginRequestQueryStringBehavior.all(),
      }),
    };

    this.distribution = new cloudfront.Distribution(this, 'Distribution', {
      comment: "Evenhand's console",
      domainNames: domain && [domain.name],
      certificate: domain && Certificate.fromCertificateArn(this, 'Certificate', domain.certificateArn),
      defaultBehavior: {
        origin: S3BucketOrigin.withOriginAccessControl(pages),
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
          functionAssociations: this.running(
            'ToThisOrigin',
            TO_THIS_ORIGIN,
            cloudfront.FunctionEventType.VIEWER_RESPONSE,
          ),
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
      responseHeadersPolicyName: this.accountWideName('headers'),
      securityHeadersBehavior: {
        // A download keeps the stricter policy that the API gave it.
        contentSecurityPolicy: { contentSecurityPolicy: CONSOLE_POLICY, override: false },
        contentTypeOptions: { override: true },
        referrerPolicy: { referrerPolicy: cloudfront.HeadersReferrerPolicy.NO_REFERRER, override: true },
        strictTransportSecurity: { accessControlMaxAge: Duration.days(365), override: true },
      },
    });
  }

  /** CloudFront's names are shared by every region. */
  private accountWideName(suffix: string): string {
    const { stackName, region } = Stack.of(this);
    return `${stackName}-${region}-${suffix}`;
  }

  private running(
    id: string,
    code: string,
    eventType: cloudfront.FunctionEventType,
  ): cloudfront.FunctionAssociation[] {
    const props = {
      code: cloudfront.FunctionCode.fromInline(code),
      runtime: cloudfront.FunctionRuntime.JS_2_0,
    };
    return [{ eventType, function: new cloudfront.Function(this, id, props) }];
  }
}
