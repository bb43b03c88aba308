import { driftFeeds } from '../../drift/feeds.js';
import { Inbox } from '../../inbox/inbox.js';
import { pausedFeed } from '../../inbox/paused-feed.js';
import { taskFeed } from '../../inbox/task-feed.js';
import { dayIn } from '../../support/dates.js';
import type { Service } from '../service.js';
import { caseFeeds } from './case-feeds.js';
import { exchangeFeed } from './exchanges.js';
import { imageFeed, imageRatingsOf } from './images.js';
import { handlingSchema } from '../../inbox/task.js';

/** Apart from the service, as the workers that make the calls read no inbox. */
export function openInbox(service: Service): Inbox {
  const { runtime, config, engine, oversight, drift, tasks } = service;
  const places = {
    audits: engine.store,
    hasMonitor: async (name: string) => (await drift.monitors.store.monitors.get(name)) !== undefined,
  };
  const feeds = [
    ...caseFeeds(oversight),
    taskFeed('monitor', tasks, places),
    ...driftFeeds(drift),
    pausedFeed(engine.store, (id) => oversight.reviews.notes(id, handlingSchema)),
    taskFeed('audit', tasks, places),
    exchangeFeed(service),
    imageFeed(imageRatingsOf(service)),
  ];
  return new Inbox(runtime, feeds, () => dayIn(config.creditor.timeZone, runtime.clock.now()));
}
