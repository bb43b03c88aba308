import { Validations } from 'aws-cdk-lib/core';
import type { IConstruct } from 'constructs';

/** Records why one of cdk-nag's AWS Solutions rules does not apply to this one construct. */
export function except(construct: IConstruct, rule: string, reason: string): void {
  Validations.of(construct).acknowledge({ id: `AwsSolutions-${rule}`, reason });
}
