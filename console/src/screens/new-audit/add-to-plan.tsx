import { ListPlus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { SavedPlan } from '../../api/types';
import { counted } from '../../format';
import { DialogForm } from '../../ui/dialog';
import { Input, Select } from '../../ui/fields';
import type { Values } from '../../ui/form';
import { Problem } from '../../ui/states';
import { savePlan, usePlans } from '../../api/plans';

const isUnset = (value: unknown): boolean =>
  value === undefined || value === false || (typeof value === 'object' && JSON.stringify(value).length === 2);

/** Keeps an outcome audit's settings, without its file. `request` is as `POST /v1/audits` takes it. */
export function AddToPlan({ request }: { request: Readonly<Record<string, unknown>> }): ReactNode {
  const { data: plans = [], error } = usePlans();
  const [planId, setPlanId] = useState('');
  const [saved, setSaved] = useState<SavedPlan>();
  async function add({ name = '', title = '' }: Values): Promise<void> {
    const { kind, upload, ...options } = request;
    const analysis = {
      name,
      ...Object.fromEntries(Object.entries(options).filter(([, it]) => !isUnset(it))),
    };
    const { id, plan = { title, analyses: [] } } = plans.find((it) => it.id === planId) ?? {};
    const changed = await savePlan({ ...plan, analyses: [...plan.analyses, analysis] }, id);
    setSaved(changed);
    setPlanId(changed.id);
  }
  return (
    <div className="grid gap-2 border-t pt-4">
      <DialogForm icon={ListPlus} label="Add to a plan" submit="Save the plan" onSubmit={add}>
        <Problem error={error} />
        <Select
          label="Plan"
          choices={[['', 'A new plan'], ...plans.map(({ id, plan }) => [id, plan.title] as const)]}
          value={planId}
          onChange={({ target }) => setPlanId(target.value)}
        />
        {planId === '' && <Input label="Title of the plan" name="title" required maxLength={100} />}
        <Input
          label="Name of this analysis"
          name="name"
          required
          maxLength={50}
          hint="Such as Underwriting."
        />
      </DialogForm>
      <p role="status" className="text-soft text-xs">
        {saved
          ? `“${saved.plan.title}” has ${counted(saved.plan.analyses.length, 'analysis', 'analyses')}. Run it under `
          : 'A plan runs these settings again on a later file. Plans are under '}
        <Link to="/exams" className="underline">
          Exams
        </Link>
        .
      </p>
    </div>
  );
}
