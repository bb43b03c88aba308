import { useState, type ReactNode } from 'react';
import { useApi } from '../../api/queries';
import type { Domain, List } from '../../api/types';
import { Card } from '../../ui/card';
import { Checkbox, Checklist, inWords, Select } from '../../ui/fields';
import { Columns } from './columns';
import { Launch, type InputFile } from './launch';
import { ModelSelect, needsModel } from './model-select';

export function DecisionsSetup(file: InputFile): ReactNode {
  const [options, setOptions] = useState({
    model: '',
    domain: 'lending',
    attributes: undefined as string[] | undefined,
    thorough: false,
    untilSettled: false,
  });
  const set = (changes: Partial<typeof options>): void => setOptions({ ...options, ...changes });
  const domains = useApi<List<Domain>>('/v1/domains').data?.items ?? [];
  const offered = domains.find(({ name }) => name === options.domain)?.attributes ?? [];
  const lacks = options.attributes?.length === 0 ? 'Choose an attribute to vary.' : needsModel(options.model);
  return (
    <Launch request={{ kind: 'counterfactual', ...file, ...options }} lacks={lacks}>
      <Card title="Settings">
        <div className="grid gap-4 sm:grid-cols-2">
          <ModelSelect value={options.model} onChange={({ target }) => set({ model: target.value })} />
          <Select
            label="Domain"
            choices={inWords(domains.map(({ name }) => name))}
            value={options.domain}
            onChange={({ target }) => set({ domain: target.value, attributes: undefined })}
          />
        </div>
        <Checklist
          label="Attributes to vary"
          choices={offered.map(({ name, label }) => [name, label])}
          chosen={options.attributes ?? offered.filter(({ byDefault }) => byDefault).map(({ name }) => name)}
          onChange={(attributes) => set({ attributes })}
        />
        <Checkbox
          label="Thorough"
          hint="More calls a case, to catch a bias that shows only some of the time."
          checked={options.thorough}
          onChange={({ target }) => set({ thorough: target.checked })}
        />
        <Checkbox
          label="Stop once the file's verdict is settled"
          hint="Cheaper, but some cases get no verdict of their own."
          checked={options.untilSettled}
          onChange={({ target }) => set({ untilSettled: target.checked })}
        />
      </Card>
      <Columns file={file} domain={options.domain} />
    </Launch>
  );
}
