import { useState, type ReactNode } from 'react';
import { post } from '../../api/client';
import { save } from '../../api/files';
import { useAction } from '../../api/queries';
import type { MadeNotice, Packet } from '../../api/types';
import { Bullets, Card } from '../../ui/card';
import { Checkbox, Input, Select, TextArea } from '../../ui/fields';
import { Form, numberIn, type Values } from '../../ui/form';
import { Callout } from '../../ui/states';
import { Deadline } from './queue-table';

function scoreIn({ score, scoreDate, factors }: Values): object | undefined {
  if ((score ?? scoreDate ?? factors) === undefined) return undefined;
  return {
    value: numberIn(score),
    date: scoreDate,
    factors: factors?.split('\n').filter((line) => line.trim()),
  };
}

export function Notice({
  packet: { review, application },
  address,
}: {
  packet: Packet;
  address: string;
}): ReactNode {
  const knownScore = typeof application.creditScore === 'number' ? application.creditScore : undefined;
  const [creditReport, setCreditReport] = useState(knownScore !== undefined);
  const [preview, setPreview] = useState(false);
  const make = useAction(async (values: Values) => {
    const applicant = { name: values.name, address: values.address };
    const made = await post<MadeNotice>(`${address}/notices`, {
      applicant,
      creditReport,
      preview,
      score: scoreIn(values),
      format: values.format,
    });
    const bytes = Uint8Array.from(atob(made.document), (character) => character.charCodeAt(0));
    save(new Blob([bytes]), `notice-${made.caseId}${preview ? '-preview' : ''}.${made.format}`);
    return made;
  });
  const isDue = review.stage === 'notice-due' && review.noticeFault === undefined;
  const made = make.data;
  if (!isDue && !made) return null;
  return (
    <Card
      title="Adverse action notice"
      note={
        isDue &&
        review.dueOn && (
          <>
            Due: <Deadline on={review.dueOn} />
          </>
        )
      }
    >
      {made && (
        <Callout tone="good">
          {made.revision === null
            ? 'The preview was downloaded, and not recorded.'
            : 'The notice is recorded and downloaded. Sending it is up to you.'}
        </Callout>
      )}
      {made?.warnings[0] && (
        <Callout tone="warn">
          <Bullets of={made.warnings} />
        </Callout>
      )}
      {isDue && (
        <Form action={make} submit={preview ? 'Download a preview' : 'Issue the notice'} wide>
          <Input label="Applicant's name" name="name" autoComplete="off" />
          <TextArea label="Applicant's address" name="address" rows={2} autoComplete="off" />
          <Checkbox
            label="The decision used a credit report"
            checked={creditReport}
            onChange={({ target }) => setCreditReport(target.checked)}
          />
          {creditReport && (
            <>
              <div className="grid grid-cols-2 gap-3">
                <Input label="Credit score" name="score" type="number" defaultValue={knownScore} />
                <Input label="Score date" name="scoreDate" type="date" />
              </div>
              <TextArea
                label="Key factors in the score"
                name="factors"
                hint="One a line, as the bureau gave them."
              />
            </>
          )}
          <Select
            label="Format"
            name="format"
            choices={[
              ['pdf', 'PDF'],
              ['html', 'HTML'],
            ]}
          />
          <Checkbox
            label="Only a preview"
            checked={preview}
            onChange={({ target }) => setPreview(target.checked)}
          />
        </Form>
      )}
    </Card>
  );
}
