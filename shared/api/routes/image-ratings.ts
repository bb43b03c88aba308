import {
  escalationSchema,
  ImageRatings,
  imageRatingSchema,
  ratingRequestSchema,
} from '../../audits/image/index.js';
import { askNow } from '../../engine/ask-now.js';
import type { Service } from '../../service/service.js';
import { requireNamedModel } from '../guards.js';
import { route, type Route } from '../route.js';
import { idParams, pageOf, pageQuery } from '../schemas.js';

export function imageRatingRoutes(service: Service): Route[] {
  const ratings = new ImageRatings(service.runtime, service.models, (model) =>
    askNow(service.engine.governors, model),
  );
  return [
    route(
      {
        method: 'POST',
        path: '/v1/image-ratings',
        name: 'rateImage',
        summary: 'Rate one image in two stages, and escalate it if the direct answer differs',
        access: 'submitter',
        body: ratingRequestSchema,
        reply: imageRatingSchema,
      },
      ({ body }) => {
        requireNamedModel(service, body.model);
        return ratings.rate(body);
      },
    ),
    route(
      {
        method: 'GET',
        path: '/v1/image-ratings/escalations',
        name: 'listImageEscalations',
        summary: 'The ratings that wait for a person, oldest first',
        access: 'officer',
        query: pageQuery,
        reply: pageOf(escalationSchema.omit({ format: true })),
      },
      ({ query }) => ratings.openEscalations(query.limit, query.cursor),
    ),
    route(
      {
        method: 'DELETE',
        path: '/v1/image-ratings/escalations/{id}',
        name: 'closeImageEscalation',
        summary: 'Close an escalation that a person has dealt with, and delete what was kept of it',
        access: 'officer',
        params: idParams,
        status: 204,
      },
      async ({ params, principal }) => {
        await ratings.close(params.id, principal.id);
        return undefined;
      },
    ),
  ];
}
