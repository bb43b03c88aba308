import type { ReactNode } from 'react';
import { useReport } from '../../api/audits';
import type { Audit } from '../../api/types';
import { Blocks } from '../../blocks/blocks';
import { Callout, Loaded } from '../../ui/states';

/** The blocks with which a report turns from its results to how they were reached. */
const CLOSING = ['method', 'limits', 'provenance'];

/** `children` are where a person works through the audit's results. They go after its figures. */
export function Report({ audit, children }: { audit: Audit; children: ReactNode }): ReactNode {
  return (
    <Loaded from={useReport(audit.id)}>
      {({ blocks }) => {
        const closing = blocks.findIndex(({ id = '' }) => CLOSING.includes(id));
        return (
          <>
            {audit.status === 'cancelled' && (
              <Callout tone="warn">
                This audit was stopped early. What follows is partial, and is no conclusion.
              </Callout>
            )}
            <Blocks of={blocks.slice(0, closing)} />
            {children}
            <Blocks of={blocks.slice(closing)} />
          </>
        );
      }}
    </Loaded>
  );
}
