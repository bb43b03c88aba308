import { Names, Stack, Token } from 'aws-cdk-lib/core';
import type { Construct } from 'constructs';
import { sha256 } from '../shared/support/hash.js';

/** Leaves room for a region and a suffix within CloudFront's 64 characters. */
const LONGEST = 30;

/** For a name that must differ between any two stacks of an account, in one region or in two. */
export function accountWideName(scope: Construct, suffix: string): string {
  const stack = Stack.of(scope);
  // A nested stack's name is not known until it is deployed.
  const name = Token.isUnresolved(stack.stackName) ? Names.uniqueResourceName(stack, {}) : stack.stackName;
  const short = name.length <= LONGEST ? name : name.slice(0, LONGEST - 8) + sha256(name).slice(0, 8);
  return `${short}-${stack.region}-${suffix}`;
}
