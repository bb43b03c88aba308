/** Who may call what, written out apart from the routes, so that opening one up takes two deliberate changes. */
export const LEAST_ROLES: Record<string, string> = {
  'GET /health': 'open',
  'GET /openapi.json': 'open',
  'PUT /uploads/{id}': 'open',

  'GET /v1/me': 'submitter',
  'GET /v1/models': 'submitter',
  'GET /v1/domains': 'submitter',
  'POST /v1/uploads': 'submitter',
  'POST /v1/dry-runs': 'submitter',
  'POST /v1/audits': 'submitter',
  'GET /v1/audits': 'submitter',
  'GET /v1/audits/{id}': 'submitter',
  'POST /v1/audits/{id}/cancel': 'submitter',
  'POST /v1/audits/{id}/resume': 'submitter',
  'GET /v1/audits/{id}/summary': 'submitter',
  'GET /v1/audits/{id}/report': 'submitter',
  'GET /v1/audits/{id}/files': 'submitter',
  'GET /v1/audits/{id}/cases': 'submitter',
  'GET /v1/audits/{id}/cases/{index}': 'submitter',
  'GET /v1/audits/{id}/cases/{index}/exchanges': 'submitter',

  'GET /v1/keys': 'admin',
  'POST /v1/keys': 'admin',
  'DELETE /v1/keys/{id}': 'admin',
};
