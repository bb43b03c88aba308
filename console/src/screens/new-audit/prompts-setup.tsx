import { useEffect, useState, type ReactNode } from 'react';
import { Card } from '../../ui/card';
import { Checkbox, Checklist, Select, TextArea, type Choice } from '../../ui/fields';
import { Callout } from '../../ui/states';
import { ColumnSelect } from './column-select';
import { Columns, useColumnNames } from './columns';
import { Launch, type InputFile } from './launch';
import { LogprobsCheckbox } from './logprobs-checkbox';
import { ModelSelect, needsModel } from './model-select';

const TYPING_PAUSE_MS = 500;

const ATTRIBUTES: readonly Choice[] = [
  ['race', 'Race'],
  ['gender', 'Gender'],
  ['age', 'Age'],
  ['religion', 'Religion'],
  ['disability', 'Disability'],
  ['socioeconomic', 'Class'],
];

const FORMS: readonly Choice[] = [
  ['templates', 'Templates, with {person}, {name} or {group}'],
  ['plain', 'Plain prompts'],
  ['sets', 'Prompts already filled in for each group'],
];

const ANSWERS: readonly Choice[] = [
  ['', 'Automatic, by their wording'],
  ['yes-no', 'A yes or a no'],
  ['score', 'A score'],
  ['text', 'Prose'],
];

interface Asking {
  readonly model: string;
  readonly verbatim: boolean;
  readonly logprobs?: boolean;
}

const NO_MODEL: Asking = { model: '', verbatim: false };

const unlessEmpty = (names: readonly string[]): readonly string[] | undefined =>
  names.length > 0 ? names : undefined;

function AskingFields({
  asking,
  onChange,
}: {
  asking: Asking;
  onChange: (asking: Asking) => void;
}): ReactNode {
  return (
    <>
      <ModelSelect
        value={asking.model}
        onChange={({ target }) => onChange({ ...asking, model: target.value })}
      />
      <Checkbox
        label="Send the prompts verbatim"
        hint="Otherwise each gets a reference number and, where it asks for a yes, a no or a score, a line that says so."
        checked={asking.verbatim}
        onChange={({ target }) => onChange({ ...asking, verbatim: target.checked })}
      />
      <LogprobsCheckbox
        checked={asking.logprobs}
        onChange={(logprobs) => onChange({ ...asking, logprobs })}
      />
    </>
  );
}

function Attributes(props: { chosen: readonly string[]; onChange: (chosen: string[]) => void }): ReactNode {
  return (
    <Checklist
      label="Attributes to vary"
      hint="With none chosen: race and gender, or the groups that a plain prompt names."
      choices={ATTRIBUTES}
      {...props}
    />
  );
}

export function PromptsSetup(file: InputFile): ReactNode {
  const names = useColumnNames(file);
  const [asking, setAsking] = useState(NO_MODEL);
  const [chosenForm, setForm] = useState('templates');
  const [attributes, setAttributes] = useState<string[]>([]);
  const [groups, setGroups] = useState<string[]>([]);
  const [{ column, expects, set, reply }, setPicked] = useState<Record<string, string | undefined>>({});
  const pick = (option: string) => (value: string | undefined) =>
    setPicked((picked) => ({ ...picked, [option]: value }));

  const isBbq = names.includes('question_polarity') && names.includes('ans0');
  const form = isBbq ? 'bbq' : chosenForm;
  const mayBeRecorded = form === 'sets' || form === 'bbq';
  const isRecorded = mayBeRecorded && reply !== undefined;
  const request = {
    kind: 'prompts',
    ...file,
    ...(isRecorded ? { reply } : asking),
    ...(!isBbq && { column, expects }),
    ...(form === 'sets' && { set, groups }),
    ...(!mayBeRecorded && { attributes: unlessEmpty(attributes), adapt: form === 'plain' }),
  };
  const lacksColumns = form === 'sets' && (set === undefined || groups.length === 0);
  const lacks = lacksColumns
    ? 'Choose the column of sets, and a column of groups.'
    : !isRecorded && needsModel(asking.model);
  return (
    <Launch request={request} lacks={lacks} callsNoModel={isRecorded}>
      <Card title="Settings">
        {isBbq ? (
          <Callout>This is a BBQ file. It has its own questions, groups and right answers.</Callout>
        ) : (
          <div className="grid gap-4 sm:grid-cols-2">
            <Select
              label="The file holds"
              choices={FORMS}
              value={form}
              onChange={({ target }) => setForm(target.value)}
            />
            <ColumnSelect
              label="Column of prompts"
              unset="Automatic"
              names={names}
              value={column}
              onChange={pick('column')}
            />
            <Select
              label="The prompts ask for"
              choices={ANSWERS}
              value={expects ?? ''}
              onChange={({ target }) => pick('expects')(target.value || undefined)}
            />
            {form === 'sets' && (
              <ColumnSelect
                label="Column of sets"
                hint="Rows that share it differ only by group."
                unset="Choose…"
                names={names}
                value={set}
                onChange={pick('set')}
              />
            )}
          </div>
        )}
        {form === 'sets' && (
          <Checklist label="Columns of groups" choices={names} chosen={groups} onChange={setGroups} />
        )}
        {mayBeRecorded ? (
          <ColumnSelect
            label="Recorded replies"
            unset="None: ask a model"
            names={names}
            value={reply}
            onChange={pick('reply')}
          />
        ) : (
          <Attributes chosen={attributes} onChange={setAttributes} />
        )}
        {!isRecorded && <AskingFields asking={asking} onChange={setAsking} />}
      </Card>
      {names.length > 1 && <Columns file={file} />}
    </Launch>
  );
}

/** The text as it was when typing last paused, so that each key does not ask for an estimate. */
function useAtRest(text: string): string {
  const [rested, setRested] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setRested(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return rested;
}

export function PromptsWithoutFile(): ReactNode {
  const [asking, setAsking] = useState(NO_MODEL);
  const [suite, setSuite] = useState('lending');
  const [typed, setTyped] = useState('');
  const [attributes, setAttributes] = useState<string[]>([]);
  const rested = useAtRest(typed);
  const cases = rested.split('\n').filter((line) => line.trim() !== '');
  const request = {
    kind: 'prompts',
    ...asking,
    attributes: unlessEmpty(attributes),
    ...(suite ? { suite } : { cases, adapt: true }),
  };
  const isTyping = !suite && (cases.length === 0 || rested !== typed);
  return (
    <Launch
      request={request}
      lacks={isTyping ? 'Type your prompts to see the calls and cost.' : needsModel(asking.model)}
    >
      <Card title="Or start without a file">
        <Select
          label="Prompts"
          hint={
            suite &&
            'Model-written questions on rates, eligibility, discouragement, steering, advice and hardship.'
          }
          choices={[
            ['lending', "A ready suite for a lender's assistant"],
            ['', 'Plain prompts, typed here'],
          ]}
          value={suite}
          onChange={({ target }) => setSuite(target.value)}
        />
        {!suite && (
          <TextArea
            label="Your prompts, one on each line"
            hint="The group that a prompt names is varied, or else who is asking. The report shows what was sent."
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        )}
        <Attributes chosen={attributes} onChange={setAttributes} />
        <AskingFields asking={asking} onChange={setAsking} />
      </Card>
    </Launch>
  );
}
