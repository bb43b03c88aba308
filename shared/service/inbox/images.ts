import { ImageRatings, type Escalation } from '../../audits/image/index.js';
import { askNow } from '../../engine/ask-now.js';
import { appendEvents } from '../../evidence/events.js';
import { IMAGE_RATINGS_LOG } from '../../evidence/evidence.js';
import type { Feed, Listing } from '../../inbox/feed.js';
import { required } from '../../support/iterate.js';
import type { Service } from '../service.js';
import { actorSchema } from '../../evidence/evidence.js';

const PREFIX = 'image.';

export const imageRatingsOf = ({ runtime, models, engine, oversight }: Service): ImageRatings =>
  new ImageRatings(
    runtime,
    models,
    (model) => askNow(engine.governors, model),
    (events) => appendEvents(oversight.evidence.log(IMAGE_RATINGS_LOG), events),
  );

const listingOf = ({ id, label, model, question, reason }: Escalation): Listing => ({
  id: PREFIX + id,
  position: id,
  title: `Escalated rating of ${label ?? 'an image'}: ${question}`,
  subject: model,
  detail: reason,
  nextStep: 'Compare the two answers, and close it with what you decided.',
  link: `/images/ratings/${id}`,
  example: false,
});

export const imageFeed = (ratings: ImageRatings): Feed => ({
  source: 'image',
  leastRole: 'officer',
  async *list(_viewer, after, size) {
    yield* (await ratings.openEscalations(size, after)).items.map(listingOf);
  },
  async find(_viewer, id) {
    const escalation = id.startsWith(PREFIX) ? await ratings.find(id.slice(PREFIX.length)) : undefined;
    return escalation && listingOf(escalation);
  },
  async close(id, { history }) {
    const closing = required(history.at(-1), 'The closing');
    await ratings.close(id.slice(PREFIX.length), { ...actorSchema.parse(closing), note: closing.note });
  },
});
