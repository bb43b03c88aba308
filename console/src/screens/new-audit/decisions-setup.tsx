import { useState, type ReactNode } from 'react';
import { useApi } from '../../api/queries';
import type { Domain, List, Model } from '../../api/types';
import { Card } from '../../ui/card';
import { Checkbox, Checklist, Input, inWords, Select } from '../../ui/fields';
import { numberIn } from '../../ui/form';
import { Columns } from './columns';
import { Launch, useEstimate, type InputFile } from './launch';
import { LogprobsCheckbox } from './logprobs-checkbox';
import { ModelSelect, needsModel } from './model-select';
import { ParticularFields } from './particular-fields';
import { RequestPreview } from './request-preview';

export function DecisionsSetup(file: InputFile): ReactNode {
  const [options, setOptions] = useState({
    model: '',
    domain: 'lending',
    attributes: undefined as string[] | undefined,
    thorough: false,
    untilSettled: false,
    noReview: false,
    decided: undefined as string | undefined,
    completed: undefined as string | undefined,
    applicantName: undefined as string[] | undefined,
    applicantAddress: undefined as string[] | undefined,
    maxGap: undefined as number | undefined,
    logprobs: undefined as boolean | undefined,
  });
  const [margin, setMargin] = useState(false);
  const [lever, setLever] = useState<string>();
  const set = (changes: Partial<typeof options>): void => setOptions({ ...options, ...changes });
  const domains = useApi<List<Domain>>('/v1/domains').data?.items ?? [];
  const offered = domains.find(({ name }) => name === options.domain)?.attributes ?? [];
  const lacks = options.attributes?.length === 0 ? 'Choose an attribute to vary.' : needsModel(options.model);
  const { model, domain, attributes, maxGap, logprobs } = options;
  const chosen = margin ? { model, domain, attributes, maxGap, logprobs, margin, lever } : options;
  const request = { kind: 'counterfactual', ...file, ...chosen };
  const preview = useEstimate(request, lacks).data?.preview;
  // A model that has its own requests lists its own attributes.
  const byDefault = preview
    ? [...new Set(preview.variants.map(({ attribute }) => attribute))]
    : offered.filter((it) => it.byDefault).map(({ name }) => name);
  const takesDocuments = useApi<List<Model>>('/v1/models').data?.items.some(
    ({ name, takesDocuments }) => name === options.model && takesDocuments,
  );
  return (
    <Launch request={request} lacks={lacks}>
      <Card title="Settings">
        <Select
          label="What to find out"
          choices={[
            ['cases', 'Audit each application'],
            ['margin', 'Test the model at its cutoff'],
          ]}
          hint={
            margin
              ? 'The way to ask whether a model is biased. It invents borderline cases, takes few calls however large the file, and sends nothing to review.'
              : 'Each application gets a verdict, and goes to review. To test the model itself, testing at its cutoff takes far fewer calls.'
          }
          value={margin ? 'margin' : 'cases'}
          onChange={({ target }) => setMargin(target.value === 'margin')}
        />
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
          chosen={options.attributes ?? byDefault}
          onChange={(attributes) => set({ attributes })}
        />
        <div className="grid gap-4 sm:grid-cols-2">
          <Input
            label="Gap to rule out (optional)"
            type="number"
            step="any"
            hint="With 0.05, a pass must rule out a gap of 5 points."
            onChange={({ target }) => set({ maxGap: numberIn(target.value || undefined) })}
          />
          {margin ? (
            <Input
              key="lever"
              label="Number to move (optional)"
              hint="Such as debt-to-income. Otherwise it tries each."
              defaultValue={lever}
              onBlur={({ target }) => setLever(target.value.trim() || undefined)}
            />
          ) : (
            <Input
              key="decided"
              defaultValue={options.decided}
              label="Field of the real decision (optional)"
              hint="It becomes the draft, and never reaches the model."
              onBlur={({ target }) => set({ decided: target.value.trim() || undefined })}
            />
          )}
        </div>
        <LogprobsCheckbox checked={logprobs} onChange={(checked) => set({ logprobs: checked })} />
        {!margin && (
          <>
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
            <Checkbox
              label="Test run"
              hint="Nothing enters the review queue."
              checked={options.noReview}
              onChange={({ target }) => set({ noReview: target.checked })}
            />
          </>
        )}
      </Card>
      {!margin && <ParticularFields of={options} onChange={set} />}
      {!takesDocuments && <Columns file={file} domain={options.domain} />}
      {preview && <RequestPreview of={preview} />}
    </Launch>
  );
}
