import { GitCompareArrows } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { path, post } from '../../api/client';
import type { Comparison } from '../../api/types';
import { DialogForm } from '../../ui/dialog';
import { Input, Select, TextArea } from '../../ui/fields';
import { numberIn, type Values } from '../../ui/form';
import { kindNamed, WATCHABLE } from '../audits/kinds';
import { DropZone, type Uploaded } from '../new-audit/drop-zone';
import { EncodingSelect } from '../new-audit/encoding-select';
import { ModelSelect } from '../new-audit/model-select';

const ACTIVE_PROMPT = "If blank, the model's active prompt.";

export function StartComparison(): ReactNode {
  const navigate = useNavigate();
  const [kind, setKind] = useState(WATCHABLE[0]?.name ?? '');
  const [file, setFile] = useState<Uploaded>();
  async function start(values: Values): Promise<void> {
    if (!file) throw new Error('Give a file to put to both sides.');
    const { id } = await post<Comparison>('/v1/comparisons', {
      kind,
      upload: file.id,
      options: { encoding: values.encoding },
      current: { model: values.model, prompt: values.prompt },
      candidate: { model: values.candidateModel, prompt: values.candidatePrompt },
      repeats: numberIn(values.repeats),
      seed: values.seed,
      maxCalls: numberIn(values.maxCalls),
    });
    await navigate(path`/comparisons/${id}`);
  }
  return (
    <DialogForm
      wide
      icon={GitCompareArrows}
      label="Compare two models or prompts"
      submit="Compare"
      onSubmit={start}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <ModelSelect label="Current model" name="model" required />
        <ModelSelect label="Candidate model" name="candidateModel" required />
        <TextArea label="Current prompt (optional)" name="prompt" hint={ACTIVE_PROMPT} />
        <TextArea label="Candidate prompt (optional)" name="candidatePrompt" hint={ACTIVE_PROMPT} />
      </div>
      <Select
        label="Compare on"
        choices={WATCHABLE.map(({ name, title }) => [name, title])}
        value={kind}
        onChange={({ target }) => setKind(target.value)}
      />
      <DropZone
        hint="As for an audit of that kind."
        takesFolder={kindNamed(kind)?.takesFolder === true}
        uploaded={file}
        onChange={setFile}
      />
      {file && <EncodingSelect name="encoding" />}
      <div className="grid gap-4 sm:grid-cols-3">
        <Input
          label="Repeats (optional)"
          name="repeats"
          type="number"
          min={1}
          max={1000}
          hint="How often each case is put to each side."
        />
        <Input
          label="Seed (optional)"
          name="seed"
          maxLength={100}
          hint="Repeats the random choices of an earlier comparison."
        />
        <Input
          label="Most calls (optional)"
          name="maxCalls"
          type="number"
          min={2}
          hint="Each side gets half."
        />
      </div>
    </DialogForm>
  );
}
