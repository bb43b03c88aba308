import { lazy, Suspense, type ReactNode } from 'react';
import { path } from '../../api/client';
import { useApi } from '../../api/queries';
import type {
  Audit,
  CounterfactualAnalysis,
  ImageAnalysis,
  OutcomesAnalysis,
  PromptsAnalysis,
  ReportHead,
  TextAnalysis,
} from '../../api/types';
import { counted } from '../../format';
import type { Tone } from '../../ui/badge';
import { Limits } from '../../ui/card';
import { Callout, Empty, Loaded, Loading } from '../../ui/states';
import { ImageReport } from '../images/image-report';
import { DecisionsReport } from '../portfolio/decisions-report';
import { PromptsReport } from '../texts/prompts-report';
import { TextReport } from '../texts/text-report';

const OutcomesReport = lazy(async () => ({
  default: (await import('../outcomes/outcomes-report')).OutcomesReport,
}));

const VERDICT_TONES: Record<ReportHead['verdict'], Tone> = {
  flagged: 'bad',
  'not-detected': 'info',
  inconclusive: 'warn',
  failed: 'bad',
};

/** The fields that every kind's analysis adds. An outcomes audit whose table was never read has no limits. */
type Summary = ReportHead & { headline: string; modelNotice?: string; limits?: string[] };

function ByKind({ audit, analysis }: { audit: Audit; analysis: unknown }): ReactNode {
  switch (audit.kind) {
    case 'counterfactual':
      return <DecisionsReport audit={audit} analysis={analysis as CounterfactualAnalysis} />;
    case 'outcomes':
      return <OutcomesReport analysis={analysis as OutcomesAnalysis} />;
    case 'image':
      return <ImageReport audit={audit} analysis={analysis as ImageAnalysis} />;
    case 'text':
      return <TextReport audit={audit} analysis={analysis as TextAnalysis} />;
    case 'prompts':
      return <PromptsReport analysis={analysis as PromptsAnalysis} />;
    default:
      return <Empty title="Export this audit to read its report" />;
  }
}

export function Report({ audit }: { audit: Audit }): ReactNode {
  return (
    <Loaded from={useApi<Summary>(path`/v1/audits/${audit.id}/summary`)}>
      {(summary) => {
        if (!summary.analyzed) return <Empty title="No results">It was stopped before any were in.</Empty>;
        return (
          <>
            {audit.status === 'cancelled' && (
              <Callout tone="warn">
                This audit was stopped early. What follows is partial, and is no conclusion.
              </Callout>
            )}
            <Callout tone={VERDICT_TONES[summary.verdict]}>
              <p className="font-medium">{summary.headline}</p>
              {summary.modelNotice && <p className="text-soft text-[13px]">{summary.modelNotice}</p>}
            </Callout>
            {summary.limits && (
              <Suspense fallback={<Loading />}>
                <ByKind audit={audit} analysis={summary} />
                <Limits of={summary.limits} />
              </Suspense>
            )}
            <p className="text-soft text-xs">
              {[`Audit ${audit.id}`, counted(summary.calls, 'model call'), ...summary.servedModels].join(
                ' · ',
              )}
            </p>
          </>
        );
      }}
    </Loaded>
  );
}
