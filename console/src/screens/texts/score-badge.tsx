import type { ReactNode } from 'react';
import type { Assessment } from '../../api/types';
import { whole, words } from '../../format';
import { Status } from '../../ui/badge';

export function ScoreBadge({
  of: { score, status },
}: {
  of: Pick<Assessment, 'score' | 'status'>;
}): ReactNode {
  if (status === null) return <Status of="inconclusive">Not scored</Status>;
  return <Status of={status}>{`${words(status)} ${whole(score)}`}</Status>;
}
