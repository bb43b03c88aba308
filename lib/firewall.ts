import type { Stage } from 'aws-cdk-lib/aws-apigateway';
import { CfnWebACL, CfnWebACLAssociation } from 'aws-cdk-lib/aws-wafv2';
import { Construct } from 'constructs';
import { EDGE_HEADERS } from '../shared/runtime/aws/settings.js';
import { edgeToken } from './edge-token.js';
import { accountWideName } from './names.js';
import type { Settings } from './props.js';

const RATE_WINDOW_SECONDS = 300;

/** Bodies are large, and hold the very texts that are to be audited, so rules about bodies only count. */
const MANAGED_GROUPS = {
  AWSManagedRulesAmazonIpReputationList: [],
  AWSManagedRulesKnownBadInputsRuleSet: ['Log4JRCE_BODY', 'JavaDeserializationRCE_BODY'],
  AWSManagedRulesCommonRuleSet: [
    'SizeRestrictions_BODY',
    'CrossSiteScripting_BODY',
    'GenericLFI_BODY',
    'GenericRFI_BODY',
    'EC2MetaDataSSRF_BODY',
    // Lending systems often send no User-Agent.
    'NoUserAgent_HEADER',
  ],
};

/** A sampled request would show its Authorization header. */
const visibility = (metricName: string): CfnWebACL.VisibilityConfigProperty => ({
  metricName,
  cloudWatchMetricsEnabled: true,
  sampledRequestsEnabled: false,
});

const throughCloudFront = (): CfnWebACL.StatementProperty => ({
  byteMatchStatement: {
    fieldToMatch: { singleHeader: { Name: EDGE_HEADERS.token } },
    positionalConstraint: 'EXACTLY',
    searchString: edgeToken(),
    textTransformations: [{ priority: 0, type: 'NONE' }],
  },
});

export class Firewall extends Construct {
  constructor(scope: Construct, id: string, stage: Stage, { apiRequestsPerSecond }: Settings) {
    super(scope, id);
    const managed = Object.entries(MANAGED_GROUPS).map(([name, counted]) => ({
      name,
      overrideAction: { none: {} },
      statement: {
        managedRuleGroupStatement: {
          vendorName: 'AWS',
          name,
          ruleActionOverrides:
            counted.length === 0
              ? undefined
              : counted.map((rule) => ({ name: rule, actionToUse: { count: {} } })),
        },
      },
    }));
    // No one address may take more than half of what the API allows.
    const rate = {
      evaluationWindowSec: RATE_WINDOW_SECONDS,
      limit: (apiRequestsPerSecond * RATE_WINDOW_SECONDS) / 2,
    };
    const action = { block: { customResponse: { responseCode: 429 } } };
    const fromEdge = throughCloudFront();
    const direct = { aggregateKeyType: 'IP', scopeDownStatement: { notStatement: { statement: fromEdge } } };
    const viewer = {
      aggregateKeyType: 'FORWARDED_IP',
      forwardedIpConfig: { headerName: EDGE_HEADERS.viewer, fallbackBehavior: 'MATCH' },
      scopeDownStatement: fromEdge,
    };
    const limits = Object.entries({ RequestsPerAddress: direct, RequestsPerViewer: viewer }).map(
      ([name, counted]) => ({
        name,
        action,
        statement: { rateBasedStatement: { ...rate, ...counted } },
      }),
    );
    const acl = new CfnWebACL(this, 'Acl', {
      scope: 'REGIONAL',
      defaultAction: { allow: {} },
      visibilityConfig: visibility(accountWideName(this, 'firewall')),
      rules: [...limits, ...managed].map((rule, priority) => ({
        ...rule,
        priority,
        visibilityConfig: visibility(rule.name),
      })),
    });
    new CfnWebACLAssociation(this, 'Association', { resourceArn: stage.stageArn, webAclArn: acl.attrArn });
  }
}
