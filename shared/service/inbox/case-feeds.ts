import type { Feed, Listing } from '../../inbox/feed.js';
import type { InboxSource } from '../../inbox/item.js';
import { handlingSchema, type Handling } from '../../inbox/task.js';
import { standingOf, type Step } from '../../review/history.js';
import type { Oversight } from '../../review/oversight.js';
import { queueEntryFor } from '../../review/placement.js';
import { keyOf, type QueueEntry, type Stage } from '../../review/queue.js';
import { UserError } from '../../support/errors.js';
import { indexKey } from '../../support/ids.js';

const STAGES: readonly (readonly [InboxSource, Stage, title: string, nextStep: string])[] = [
  ['case', 'escalated', 'Escalated case', 'Read the case, and sign a decision.'],
  ['second-review', 'second-review', 'Second review of case', 'Confirm the decision, or correct it.'],
  ['notice', 'notice-due', 'Notice due for case', 'Issue the notice.'],
  ['unaudited', 'unaudited', 'Unaudited case', "Retry or dismiss its audit's unaudited cases, or decide it."],
];

/** A case keeps its id, and so its owner, from one stage to the next. */
const ID = /^case\.(\w+)\.(\d{1,9})$/;

function entryOf(step: Step): Handling['history'][number] {
  const { at, by, account } = step;
  const verb = step.type === 'confirmation' ? 'Confirmed' : 'Signed';
  return { at, by, account, note: 'decision' in step ? `${verb}: ${step.decision}` : 'Issued a notice' };
}

/** The review queue's stages that cannot wait, read in the queue's own order. */
export function caseFeeds(oversight: Oversight): Feed[] {
  const { reviews } = oversight;

  async function queued(id: string): Promise<QueueEntry | undefined> {
    const [, auditId, index] = ID.exec(id) ?? [];
    if (auditId === undefined) return undefined;
    try {
      const file = await oversight.openCase(auditId, Number(index));
      const { history, isReplaced } = await reviews.dockets.read(file);
      return isReplaced ? undefined : queueEntryFor(file, standingOf(history));
    } catch (error) {
      if (error instanceof UserError) return undefined;
      throw error;
    }
  }

  return STAGES.map(([source, stage, title, nextStep]) => {
    const listingOf = ({ auditId, index, caseId, label, dueOn, concern, example }: QueueEntry): Listing => ({
      id: `case.${auditId}.${index}`,
      position: `${dueOn}/${auditId}/${indexKey(index)}`,
      ...{ title: `${title} ${caseId}`, subject: label, detail: concern ?? '', nextStep, example },
      link: `/audits/${auditId}/cases/${index}`,
      due: dueOn,
      // A note may speak of the applicant, so it goes when the audit is purged.
      shelf: reviews.notes(auditId, handlingSchema),
      ...((stage === 'second-review' || stage === 'notice-due') && {
        steps: async () => (await reviews.history(auditId, index)).map(entryOf),
      }),
    });
    return {
      source,
      leastRole: 'officer',
      async *list(_viewer, after, size) {
        const [dueOn = '', auditId = '', index = 0] = after?.split('/') ?? [];
        const cursor = after && keyOf({ stage, dueOn, auditId, index: Number(index) });
        yield* (await reviews.queue.page({ stage, examples: true }, size, cursor)).items.map(listingOf);
      },
      async find(_viewer, id) {
        const entry = await queued(id);
        return entry?.stage === stage ? listingOf(entry) : undefined;
      },
    };
  });
}
