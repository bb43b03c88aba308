import type { ReactNode } from 'react';
import type { OutcomesAnalysis } from '../../api/types';
import { counted, decimal, whole } from '../../format';
import { Bullets, Card, Figures } from '../../ui/card';
import { Callout } from '../../ui/states';
import { Views } from '../../ui/tabs';
import { AdjustedGaps } from './adjusted-gaps';
import { Findings } from './findings';
import { Frontier } from './frontier';
import { GroupRates } from './group-rates';
import { MatchedFiles } from './matched-files';
import { ProxyView } from './proxy-view';

export function OutcomesReport({ analysis }: { analysis: OutcomesAnalysis }): ReactNode {
  const {
    rows,
    groups,
    findings,
    warnings,
    adjusted,
    adjustedPrice,
    stratified,
    means,
    proxies,
    alternatives,
    matched,
  } = analysis;
  const [lowest] = groups
    .filter(({ impactRatio, tooSmall, verdict }) => impactRatio !== null && !tooSmall && verdict !== null)
    .sort((a, b) => (a.impactRatio ?? 0) - (b.impactRatio ?? 0));
  return (
    <>
      <Figures
        of={[
          ['Decisions compared', whole(rows.used), `${counted(rows.excluded, 'row')} left out`],
          ['Findings', whole(findings.length), `and ${counted(analysis.smallerGaps.length, 'smaller gap')}`],
          ['Lowest impact ratio', decimal(lowest?.impactRatio), lowest?.value],
          ['Outcome', analysis.outcome.column, `favorable: ${analysis.outcome.favorable.join(', ')}`],
        ]}
      />
      {warnings.length > 0 && (
        <Callout tone="warn">
          <Bullets of={warnings} />
        </Callout>
      )}
      <Views
        label="Parts of the report"
        views={[
          ['groups', 'Groups', <GroupRates analysis={analysis} />],
          findings.length + analysis.smallerGaps.length > 0 && [
            'findings',
            'Findings',
            <Findings analysis={analysis} />,
          ],
          [adjusted, adjustedPrice, stratified, means].flat().length > 0 && [
            'adjusted',
            'Adjusted gaps',
            <AdjustedGaps analysis={analysis} />,
          ],
          proxies !== null && ['proxies', 'Proxies', <ProxyView proxies={proxies} />],
          alternatives.length > 0 && [
            'alternatives',
            'Alternatives',
            alternatives.map((each, position) => (
              <Frontier key={position} alternatives={each} threshold={analysis.thresholds.impactRatio} />
            )),
          ],
          matched !== null && ['matched', 'Matched files', <MatchedFiles matched={matched} />],
          rows.causes.length > 0 && [
            'excluded',
            'Rows left out',
            <Card>
              <Bullets of={rows.causes.map(({ cause, count }) => `${cause}: ${whole(count)}`)} />
            </Card>,
          ],
        ]}
      />
    </>
  );
}
