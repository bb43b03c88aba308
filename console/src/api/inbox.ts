import type { UseQueryResult } from '@tanstack/react-query';
import type { InboxCounts, InboxItem, InboxSource } from '../../../shared/inbox/item';
import { useApi } from './queries';

export type { InboxCounts, InboxItem, InboxSource };

export const SOURCE_NAMES: Readonly<Record<InboxSource, string>> = {
  case: 'Escalated cases',
  'second-review': 'Second reviews',
  notice: 'Notices due',
  unaudited: 'Unaudited cases',
  monitor: 'Drift and standing gaps',
  fix: 'Fixes to approve',
  paused: 'Paused',
  stalled: 'Stalled monitors',
  audit: 'Flagged files',
  exchange: 'Biased exchanges',
  image: 'Image ratings',
};

export const useInboxCounts = (): UseQueryResult<InboxCounts> => useApi('/v1/inbox/counts');
