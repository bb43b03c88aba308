import { smallFeed, type Feed, type Listing } from '../inbox/feed.js';
import { collect } from '../support/iterate.js';
import type { Drift } from './drift.js';
import type { MonitorView } from './monitors/view.js';

const about = ({
  name,
  example,
}: Pick<MonitorView, 'name' | 'example'>): Pick<Listing, 'subject' | 'link' | 'example'> => ({
  subject: name,
  link: `/monitors/${name}`,
  example,
});

/** A monitor that brings no evidence would never raise an alert. One that is paused is listed as such. */
function stalled(monitor: MonitorView): Listing[] {
  const { name, overdue, verdict, lastRun, pauseReason } = monitor;
  if ((!overdue && verdict !== 'failed') || pauseReason !== null) return [];
  return [
    {
      ...about(monitor),
      id: `stalled.${name}.${lastRun?.id ?? 'new'}`,
      position: name,
      title: `Monitor ${name} ${overdue ? 'is overdue' : 'failed in its last run'}`,
      detail: lastRun?.reason ?? 'It has had no evidence for longer than its schedule allows.',
      nextStep: 'Mend the cause. Until then it cannot detect drift.',
    },
  ];
}

/** Drift and standing gaps are tasks. These are what else a monitor can need. */
export function driftFeeds({ monitors, proposals }: Drift): Feed[] {
  async function fixes(): Promise<Listing[]> {
    const all = await collect(monitors.store.monitors.values());
    const listed = all.map(async (monitor): Promise<Listing[]> => {
      const proposal = monitor.alert && (await proposals.find(monitor.alert.id));
      if (proposal?.status !== 'ready') return [];
      return [
        {
          ...about(monitor),
          id: `fix.${proposal.id}`,
          position: proposal.id,
          title: `A fix for ${proposal.model} awaits approval`,
          detail: proposal.attempts.at(-1)?.trial?.headline ?? '',
          nextStep: 'Read its trial. Compliance approves or rejects it.',
        },
      ];
    });
    return (await Promise.all(listed)).flat();
  }
  return [
    smallFeed('fix', 'officer', fixes),
    smallFeed('stalled', 'officer', async () => (await monitors.list()).flatMap(stalled)),
  ];
}
