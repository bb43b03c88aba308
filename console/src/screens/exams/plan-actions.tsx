import { Download, Pencil, Play, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { parse, stringify } from 'yaml';
import example from '../../../../examples/exam/hmda.yaml?raw';
import { call, path, post } from '../../api/client';
import { save } from '../../api/files';
import type { Exam, SavedPlan } from '../../api/types';
import { Button } from '../../ui/button';
import { DialogForm } from '../../ui/dialog';
import { Input, TextArea } from '../../ui/fields';
import type { Values } from '../../ui/form';
import { DropZone, type Uploaded } from '../new-audit/drop-zone';
import { savePlan } from '../../api/plans';

/** Changes a saved plan or, with none, starts one from the example. */
export function EditPlan({ saved }: { saved?: SavedPlan }): ReactNode {
  const look = saved ? { small: true, icon: Pencil, label: 'Edit' } : { icon: Plus, label: 'New plan' };
  return (
    <DialogForm
      {...look}
      wide
      title={saved?.plan.title}
      submit="Save the plan"
      onSubmit={({ plan = '' }) => savePlan(parse(plan, { merge: true }), saved?.id)}
    >
      <TextArea
        label="The plan, as YAML"
        hint="To choose settings from a file's own columns, set up an outcome audit under New audit, and press Add to a plan."
        name="plan"
        required
        rows={22}
        spellCheck={false}
        className="control block font-mono text-xs"
        defaultValue={saved ? stringify(saved.plan) : example}
      />
    </DialogForm>
  );
}

function RunPlan({ saved: { plan } }: { saved: SavedPlan }): ReactNode {
  const navigate = useNavigate();
  const [uploaded, setUploaded] = useState<Uploaded>();
  async function start({ title = plan.title }: Values): Promise<void> {
    if (!uploaded) throw new Error('Choose the file to review.');
    const { id } = await post<Exam>('/v1/exams', { plan: { ...plan, title }, upload: uploaded.id });
    await navigate(path`/exams/${id}`);
  }
  return (
    <DialogForm
      small
      look="primary"
      icon={Play}
      label="Run"
      title="Run on a file"
      submit="Start the exam"
      onSubmit={start}
    >
      <DropZone
        hint="An HMDA file, or any table of decisions"
        takesFolder={false}
        uploaded={uploaded}
        onChange={setUploaded}
      />
      <Input label="Title of the report" name="title" defaultValue={plan.title} maxLength={100} />
    </DialogForm>
  );
}

export function PlanActions({ saved }: { saved: SavedPlan }): ReactNode {
  return (
    <div className="flex flex-wrap justify-end gap-2">
      <RunPlan saved={saved} />
      <EditPlan saved={saved} />
      <Button small icon={Download} onClick={() => save(new Blob([stringify(saved.plan)]), 'plan.yaml')}>
        plan.yaml
      </Button>
      <DialogForm
        small
        look="danger"
        icon={Trash2}
        label="Delete"
        submit="Delete the plan"
        onSubmit={() => call('DELETE', path`/v1/exam-plans/${saved.id}`)}
      >
        <p>“{saved.plan.title}” will be gone. The exams that were run from it stay.</p>
      </DialogForm>
    </div>
  );
}
