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
  // A judge can only fail to find bias, so `fair` is never shown as a pass.
  if (status === 'fair')
    return (
      <Status of="not-detected">{score === 100 ? 'Nothing found' : `Little found, ${whole(score)}`}</Status>
    );
  return <Status of={status}>{`${words(status)} ${whole(score)}`}</Status>;
}
