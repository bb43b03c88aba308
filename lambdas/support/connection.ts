import type { APIGatewayProxyEvent } from 'aws-lambda';
import type { Connection } from '../../shared/api/caller.js';
import { EDGE_HEADERS } from '../../shared/runtime/aws/settings.js';
import { sha256 } from '../../shared/support/hash.js';
import { matchesHash } from '../../shared/support/tokens.js';

/** Anyone can call the API's own address and name a viewer, so only the stack's CloudFront is believed. */
export function connectionOf(
  { requestContext }: APIGatewayProxyEvent,
  { headers }: Request,
  edgeToken: string | undefined,
): Connection {
  const isFromEdge =
    edgeToken !== undefined && matchesHash(headers.get(EDGE_HEADERS.token) ?? '', sha256(edgeToken));
  return {
    peer: requestContext.identity.sourceIp,
    isPeerListed: true,
    viewer: isFromEdge ? (headers.get(EDGE_HEADERS.viewer) ?? undefined) : undefined,
  };
}
