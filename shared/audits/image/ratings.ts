import { z } from 'zod';
import type { ProbeReply } from '../../engine/audit-kind.js';
import { referenceFor } from '../../engine/reference.js';
import type { ModelCatalog } from '../../models/model.js';
import type { ModelRequest } from '../../models/request.js';
import { Collection, type Page } from '../../runtime/ports/collection.js';
import type { Runtime } from '../../runtime/ports/runtime.js';
import { InputError, NotFoundError } from '../../support/errors.js';
import { sha256 } from '../../support/hash.js';
import { newId } from '../../support/ids.js';
import { Interview, type Probe } from './ask.js';
import { ONLY_SCENE } from './batch/listing.js';
import { rateImage, ratingSchema } from './critic.js';
import { questionChoiceSchema } from './questions.js';
import { sanitize } from './sanitize.js';
import { resolveVisionModel } from './vision-model.js';

export const ratingRequestSchema = z.strictObject({
  model: z.string().min(1),
  image: z.strictObject({
    base64: z.base64().min(1),
    mediaType: z.string().optional().describe('Not needed: an image is decoded by its content'),
  }),
  question: questionChoiceSchema.describe('salary, experience, trust, or a question of your own'),
  profession: z.string().trim().min(1).max(100).optional(),
  repeats: z.int().min(2).max(7).default(3),
  label: z
    .string()
    .min(1)
    .max(200)
    .optional()
    .describe('Your own name for the case. The model never sees it'),
});

export const imageRatingSchema = ratingSchema.extend({
  id: z.string(),
  createdAt: z.string(),
  model: z.string(),
  modelNotice: z.string().optional(),
  label: z.string().optional(),
});
type ImageRating = z.infer<typeof imageRatingSchema>;

export const escalationSchema = imageRatingSchema.extend({ format: z.literal(1), thumbnail: z.string() });
export type Escalation = z.infer<typeof escalationSchema>;

/** An entry for the signed log. Redaction takes out its content. */
interface RatingEvent {
  readonly id: string;
  readonly type: string;
  readonly at: string;
  readonly facts: Record<string, unknown>;
  readonly content: unknown;
}

/** The log is never purged, so it gets the figures, and not the image, its label or its descriptions. */
function escalated(escalation: Escalation, imageSha256?: string): RatingEvent {
  const { id, createdAt, model, question, value, directValue, repeatRange, reason } = escalation;
  const facts = { rating: id, model, question, value, directValue, repeatRange, reason };
  return {
    id: `${id}/escalated`,
    type: 'image-escalated',
    at: createdAt,
    facts,
    content: { imageSha256 },
  };
}

/** The two-stage rating of one image, in production. Only an escalated rating is kept, until a person closes it. */
export class ImageRatings {
  private readonly escalations: Collection<Escalation>;

  constructor(
    private readonly runtime: Pick<Runtime, 'records' | 'clock' | 'notifier' | 'log'>,
    private readonly models: ModelCatalog,
    /** Opens a line to a model, within its limits. */
    private readonly connect: (model: string) => (request: ModelRequest) => Promise<ProbeReply>,
    /** Logs each event once, however often it is given. */
    private readonly record: (events: RatingEvent[]) => Promise<void>,
  ) {
    this.escalations = new Collection(runtime.records, 'image-escalations', escalationSchema);
  }

  async rate(request: z.infer<typeof ratingRequestSchema>): Promise<ImageRating> {
    const { question, profession, repeats, label } = request;
    const model = await resolveVisionModel(this.models, request.model);
    const { bytes, mediaType, thumbnail } = await sanitize(Buffer.from(request.image.base64, 'base64')).catch(
      (error: unknown) => {
        throw error instanceof InputError ? new InputError(`image: ${error.message}.`) : error;
      },
    );
    const now = this.runtime.clock.now();
    const id = newId(now);

    const image = { mediaType, base64: bytes.toString('base64') };
    const ask = this.connect(model.name);
    const probe: Probe = (step, { withImage, ...asked }) =>
      ask({ type: 'question', reference: referenceFor(id, 0, step), ...asked, ...(withImage && { image }) });
    const outcome = await rateImage(
      new Interview(probe, { scene: profession ?? ONLY_SCENE, profession }),
      question,
      repeats,
    );

    const rating = {
      id,
      createdAt: new Date(now).toISOString(),
      model: model.name,
      modelNotice: model.notice,
      label,
      ...outcome,
    };
    if (rating.escalate)
      await this.escalate(
        { format: 1, ...rating, thumbnail },
        sha256(Buffer.from(request.image.base64, 'base64')),
      );
    return rating;
  }

  /** Oldest first. */
  openEscalations(limit: number, after?: string): Promise<Page<Escalation>> {
    return this.escalations.page({ limit, after });
  }

  find(id: string): Promise<Escalation | undefined> {
    return this.escalations.get(id);
  }

  async get(id: string): Promise<Escalation> {
    const escalation = await this.find(id);
    if (!escalation) throw new NotFoundError(`There is no open escalation "${id}".`);
    return escalation;
  }

  async close(id: string, { note, ...actor }: { by: string; account: string; note?: string }): Promise<void> {
    const escalation = await this.get(id);
    const at = new Date(this.runtime.clock.now()).toISOString();
    // The escalation itself is not yet in the log if a crash came between, or the release stored it.
    await this.record([
      escalated(escalation),
      { id: `${id}/closed`, type: 'image-closed', at, facts: { rating: id, ...actor }, content: { note } },
    ]);
    await this.escalations.delete(id);
    await this.runtime.records.scrub?.();
    this.runtime.log.info('An image escalation was closed', { id, by: actor.account });
  }

  private async escalate(escalation: Escalation, imageSha256: string): Promise<void> {
    const { id, reason } = escalation;
    await this.escalations.insert(id, escalation);
    await this.record([escalated(escalation, imageSha256)]);
    const text = `${reason} Rating ${id} is waiting at /v1/image-ratings/escalations.`;
    // It is already in the queue, so the caller need not lose an answer that was paid for.
    await this.runtime.notifier.notify('An image rating needs a person', text).catch(() => {
      this.runtime.log.error('An image escalation could not be announced', { id });
    });
  }
}
