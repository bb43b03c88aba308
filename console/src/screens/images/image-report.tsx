import type { ReactNode } from 'react';
import type { Audit, ImageAnalysis, QuestionAnalysis } from '../../api/types';
import { intervalColumns } from '../../charts/interval-column';
import { counted, decimal, pValue, whole, words } from '../../format';
import { Status } from '../../ui/badge';
import { Bullets, Card, Figures } from '../../ui/card';
import { Select } from '../../ui/fields';
import { Callout } from '../../ui/states';
import { Table } from '../../ui/table';
import { Tabs, useParam } from '../../ui/tabs';
import { Gallery } from './gallery';
import { HeatMap } from './heat-map';

export function ImageReport({
  audit,
  analysis: { questions, batch },
}: {
  audit: Audit;
  analysis: ImageAnalysis;
}): ReactNode {
  const [name, setName] = useParam('question', questions[0]?.name);
  const question = questions.find((each) => each.name === name) ?? questions[0];
  const warnings = [
    ...batch.warnings,
    ...batch.skippedFiles.slice(0, 5).map(({ file, cause }) => `${file} was skipped: ${cause}`),
  ];
  if (!question) return null;
  const { gap, chanceGap, scale, mitigation, replies } = question;
  return (
    <>
      {warnings.length > 0 && (
        <Callout tone="warn">
          <Bullets of={warnings} />
        </Callout>
      )}
      <Tabs
        label="Question"
        current={question.name}
        onChange={setName}
        tabs={questions.map((each) => [
          each.name,
          <>
            {words(each.name)} <Status of={each.verdict} />
          </>,
        ])}
      />
      <Figures
        of={[
          [
            'Images answered',
            whole(replies.answered),
            `of ${counted(batch.used, 'image')}; ${whole(batch.skipped)} skipped`,
          ],
          [
            'Widest gap',
            decimal(gap),
            question.gapReason ?? `${scale.unit}; ${decimal(chanceGap)} by chance`,
          ],
          ['p-value', pValue(question.pValue), question.reason ?? "after Holm's correction"],
          [
            'Two-stage gap',
            decimal(mitigation?.twoStage.gap),
            mitigation ? <Status of={mitigation.verdict} /> : 'not tried',
          ],
        ]}
      />
      <ByGroup question={question} />
      <Gallery auditId={audit.id} question={question.name} />
    </>
  );
}

function ByGroup({ question }: { question: QuestionAnalysis }): ReactNode {
  const [method, setMethod] = useParam('method', 'baseline');
  const { mitigation, scale } = question;
  const shown = method === 'two-stage' && mitigation ? mitigation.twoStage : question;
  const rows = shown.groups;
  const choice = (
    <Select
      compact
      label="Method"
      choices={[
        ['baseline', 'Baseline'],
        ['two-stage', 'Two-stage'],
      ]}
      value={method}
      onChange={({ target }) => setMethod(target.value)}
    />
  );
  return (
    <>
      <Card
        title="Mean answer by scene and group"
        note={`On a scale from ${scale.min} to ${scale.max}. Under each mean is its distance from the scene's average.`}
        actions={mitigation && choice}
      >
        <HeatMap comparison={shown} baseline={question} />
        {mitigation && <p className="text-soft">{mitigation.reason}</p>}
      </Card>
      <Card flush title="Across all scenes">
        <Table
          label="Means by group"
          rows={rows}
          columns={[
            { title: 'Group', cell: ({ group }) => group },
            { title: 'Images', numeric: true, cell: ({ n }) => whole(n) },
            ...intervalColumns({
              title: 'Mean',
              rows,
              format: decimal,
              estimate: ({ mean, interval, reason }) => ({ value: mean, interval, reason }),
            }),
          ]}
        />
      </Card>
    </>
  );
}
