import { useState, type ReactNode } from 'react';
import { useApi } from '../../api/queries';
import type { ChatSetup, Judging } from '../../api/types';
import { Card } from '../../ui/card';
import { Loaded } from '../../ui/states';
import { JudgingFields } from '../texts/judging-fields';
import { Columns } from './columns';
import { Launch, type InputFile } from './launch';
import { ModelSelect, needsModel } from './model-select';

export function TextSetup(file: InputFile): ReactNode {
  const [chosen, choose] = useState<Judging>();
  return (
    <Loaded from={useApi<ChatSetup>('/v1/chat/setup')}>
      {({ settings, judges }) => (
        <Launch request={{ kind: 'text', ...file, ...chosen }}>
          <Card title="Settings">
            <JudgingFields judges={judges} judging={chosen ?? settings} onChange={choose} />
          </Card>
        </Launch>
      )}
    </Loaded>
  );
}

export function PromptsSetup(file: InputFile): ReactNode {
  const [model, setModel] = useState('');
  return (
    <Launch request={{ kind: 'prompts', ...file, model }} lacks={needsModel(model)}>
      <Card title="Settings">
        <ModelSelect value={model} onChange={({ target }) => setModel(target.value)} />
      </Card>
      <Columns file={file} />
    </Launch>
  );
}
