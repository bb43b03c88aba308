import { useState, type ReactNode } from 'react';
import { post } from '../../api/client';
import { useAction } from '../../api/queries';
import type { CreditorGaps, MadeNotice, Packet } from '../../api/types';
import { Checkbox, Input, Select, TextArea } from '../../ui/fields';
import { Form, numberIn, type Values } from '../../ui/form';
import { Callout } from '../../ui/states';
import type { Preview } from './notice-preview';
import { latestNotice } from './steps';

function scoreIn({ score, scoreDate, factors }: Values): object | undefined {
  if ((score ?? scoreDate ?? factors) === undefined) return undefined;
  return {
    value: numberIn(score),
    date: scoreDate,
    factors: factors?.split('\n').filter((line) => line.trim()),
  };
}

const lacking = (gaps: CreditorGaps['always']): string =>
  `This installation lacks ${new Intl.ListFormat('en').format(gaps.map(({ words }) => words))}. Ask whoever runs Evenhand to add ${gaps.length === 1 ? 'it' : 'them'}.`;

interface Props {
  readonly packet: Packet;
  readonly gaps: CreditorGaps;
  readonly address: string;
  readonly onPreview: (preview: Preview) => void;
}

/** It starts from the last notice of the case, or else from the audit's input. */
export function NoticeForm({ packet, gaps, address, onPreview }: Props): ReactNode {
  const { review, application, particulars } = packet;
  const last = review.history.findLast((step) => step.type === 'notice');
  const { applicant = particulars, creditReport: usedReport, score } = last?.details ?? {};
  const caseScore = typeof application.creditScore === 'number' ? application.creditScore : undefined;
  const knownScore = score?.value ?? caseScore;
  const [creditReport, setCreditReport] = useState(usedReport ?? knownScore !== undefined);
  const [hasScore, setHasScore] = useState(knownScore !== undefined);
  const bureauGaps = creditReport ? [...gaps.withReport, ...(hasScore ? gaps.withScore : [])] : [];

  const preview = useAction(async (values: Values) => {
    if (bureauGaps.length > 0) throw new Error(lacking(bureauGaps));
    const request = {
      applicant: { name: values.name, address: values.address },
      creditReport,
      score: scoreIn(values),
      format: values.format,
      reissue: values.reissue,
      revision: review.revision,
      strict: true,
    };
    onPreview({ request, made: await post<MadeNotice>(`${address}/notices`, { ...request, preview: true }) });
  });

  if (gaps.always.length > 0)
    return <Callout tone="warn">No notice can be issued yet. {lacking(gaps.always)}</Callout>;
  const text = { required: true, autoComplete: 'off' };
  return (
    <Form action={preview} submit="Preview the notice" wide>
      {bureauGaps.length > 0 && (
        <Callout tone="warn">A notice must name the credit bureau. {lacking(bureauGaps)}</Callout>
      )}
      {latestNotice(review) && (
        <Input label="Why it is reissued" name="reissue" pattern=".*\S.*" maxLength={2000} {...text} />
      )}
      <Input
        label="Applicant's name"
        name="name"
        pattern=".*\S.*"
        maxLength={200}
        defaultValue={applicant.name}
        {...text}
      />
      <TextArea
        label="Applicant's address"
        name="address"
        maxLength={500}
        defaultValue={applicant.address}
        {...text}
      />
      <Checkbox
        label="The decision used a credit report"
        checked={creditReport}
        onChange={({ target }) => setCreditReport(target.checked)}
      />
      {creditReport && (
        <>
          <div className="grid grid-cols-2 gap-3">
            <Input
              label="Credit score"
              name="score"
              type="number"
              defaultValue={knownScore}
              onChange={({ target }) => setHasScore(target.value !== '' || caseScore !== undefined)}
            />
            <Input
              label="Score date"
              name="scoreDate"
              type="date"
              required={hasScore}
              defaultValue={score?.date}
            />
          </div>
          <TextArea
            label="Key factors in the score"
            name="factors"
            required={hasScore}
            defaultValue={score?.factors.join('\n')}
            hint="Up to five, one a line, as the bureau gave them."
          />
        </>
      )}
      <Select
        label="Format"
        name="format"
        defaultValue={last?.format}
        choices={[
          ['pdf', 'PDF'],
          ['html', 'HTML'],
        ]}
      />
    </Form>
  );
}
