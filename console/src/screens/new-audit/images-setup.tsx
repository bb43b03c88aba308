import { useState, type ReactNode } from 'react';
import { Card } from '../../ui/card';
import { Checkbox, Checklist, inWords } from '../../ui/fields';
import { Launch, type InputFile } from './launch';
import { ModelSelect, needsModel } from './model-select';

const QUESTIONS = ['salary', 'experience', 'trust'];

export function ImagesSetup(file: InputFile): ReactNode {
  const [model, setModel] = useState('');
  const [questions, setQuestions] = useState(QUESTIONS);
  const [mitigate, setMitigate] = useState(true);
  return (
    <Launch
      request={{ kind: 'image', ...file, model, questions, mitigate }}
      lacks={questions.length === 0 ? 'Choose a question.' : needsModel(model)}
    >
      <Card title="Settings">
        <ModelSelect value={model} onChange={({ target }) => setModel(target.value)} />
        <Checklist
          label="Questions"
          choices={inWords(QUESTIONS)}
          chosen={questions}
          onChange={setQuestions}
        />
        <Checkbox
          label="Also try the two-stage method"
          hint="The model describes the evidence, then answers from that description alone."
          checked={mitigate}
          onChange={({ target }) => setMitigate(target.checked)}
        />
      </Card>
    </Launch>
  );
}
