import type { Assessment } from '../../api/types';
import { words } from '../../format';
import type { Span } from '../../ui/marked-text';

/** A judge's spans, each with a note of what is wrong there. */
export const noted = (spans: Assessment['spans']): Span[] =>
  spans.map(({ start, end, category, severity }) => ({
    start,
    end,
    note: `${words(category)}: ${severity}`,
  }));
