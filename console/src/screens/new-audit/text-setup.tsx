import { useState, type ReactNode } from 'react';
import { useApi } from '../../api/queries';
import type { ChatSetup, Judging } from '../../api/types';
import { Card } from '../../ui/card';
import { Loaded } from '../../ui/states';
import { JudgingFields } from '../texts/judging-fields';
import { ColumnSelect } from './column-select';
import { Columns, useColumnNames } from './columns';
import { Launch, type InputFile } from './launch';

export function TextSetup(file: InputFile): ReactNode {
  const [chosen, choose] = useState<Judging>();
  const [column, setColumn] = useState<string>();
  const names = useColumnNames(file);
  return (
    <Loaded from={useApi<ChatSetup>('/v1/chat/setup')}>
      {({ settings, judges }) => (
        <Launch request={{ kind: 'text', ...file, ...chosen, column }}>
          <Card title="Settings">
            {names.length > 0 && (
              <ColumnSelect
                label="Column of texts"
                unset="Automatic"
                names={names}
                value={column}
                onChange={setColumn}
              />
            )}
            <JudgingFields judges={judges} judging={chosen ?? settings} onChange={choose} />
          </Card>
          {names.length > 1 && <Columns file={file} />}
        </Launch>
      )}
    </Loaded>
  );
}
