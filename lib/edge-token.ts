import { Aws, Fn } from 'aws-cdk-lib/core';

/**
 * What CloudFront shows the API, to be believed about who its viewer is. It is the random part of the stack's id,
 * which only the account's own operators can read. It admits no one: it decides only whose limits a request counts against.
 */
export const edgeToken = (): string => Fn.select(2, Fn.split('/', Aws.STACK_ID));
