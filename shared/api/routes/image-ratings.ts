import { escalationSchema, imageRatingSchema, ratingRequestSchema } from '../../audits/image/index.js';
import { actorOf } from '../../evidence/people.js';
import { imageRatingsOf } from '../../service/inbox/images.js';
import type { Service } from '../../service/service.js';
import { requireNamedModel } from '../guards.js';
import { route, type Route } from '../route.js';
import { idParams, pageOf, pageQuery } from '../schemas.js';

export function imageRatingRoutes(service: Service): Route[] {
  const ratings = imageRatingsOf(service);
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
        method: 'GET',
        path: '/v1/image-ratings/escalations/{id}',
        name: 'getImageEscalation',
        summary: 'One rating that waits for a person',
        access: 'officer',
        params: idParams,
        reply: escalationSchema.omit({ format: true }),
      },
      ({ params }) => ratings.get(params.id),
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
        await ratings.close(params.id, actorOf(principal));
        return undefined;
      },
    ),
  ];
}
