import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { post } from '../../api/client';
import type { Monitor } from '../../api/types';
import { DialogForm } from '../../ui/dialog';
import { Checkbox, Input, Select } from '../../ui/fields';
import type { Values } from '../../ui/form';
import { kindNamed, WATCHABLE } from '../audits/kinds';
import { DropZone, type Uploaded } from '../new-audit/drop-zone';
import { EncodingSelect } from '../new-audit/encoding-select';
import { ModelSelect } from '../new-audit/model-select';
import { monitorPath } from './monitor-table';

export function AddMonitor(): ReactNode {
  const navigate = useNavigate();
  const [kind, setKind] = useState(WATCHABLE[0]?.name ?? '');
  const [live, setLive] = useState(false);
  const [margin, setMargin] = useState(false);
  const offersMargin = !live && kindNamed(kind)?.hasMargin === true;
  const [panel, setPanel] = useState<Uploaded>();
  async function add({ encoding, from = '', ...values }: Values): Promise<void> {
    if (!live && !panel) throw new Error('Give a file for the panel, or watch live audits.');
    await navigate(
      monitorPath(
        await post<Monitor>('/v1/monitors', {
          ...values,
          kind,
          live,
          from: live ? from.split(',').filter((name) => name.trim() !== '') : undefined,
          options: { encoding, margin: (offersMargin && margin) || undefined },
          upload: live ? undefined : panel?.id,
        }),
      ),
    );
  }
  return (
    <DialogForm look="primary" icon={Plus} label="Add a monitor" submit="Add" onSubmit={add}>
      <Input label="Name" name="name" required maxLength={64} hint="Letters, digits, dots and hyphens." />
      <ModelSelect name="model" required />
      <div className="grid grid-cols-2 gap-4">
        <Select
          label="Watches"
          choices={WATCHABLE.map(({ name, title }) => [name, title])}
          value={kind}
          onChange={({ target }) => setKind(target.value)}
        />
        <Select
          label={live ? 'Expect an audit every' : 'Run every'}
          name="every"
          choices={[
            ['1d', 'Day'],
            ['6h', '6 hours'],
            ['1w', 'Week'],
          ]}
        />
      </div>
      <Checkbox
        label="Watch live audits of this model"
        hint="Otherwise a frozen panel is run on the schedule, which calls the model."
        checked={live}
        onChange={({ target }) => setLive(target.checked)}
      />
      {live && (
        <Input
          label="Trusted senders (optional)"
          name="from"
          hint="The baseline is learned from the audits of officers and above, and of the keys or email addresses named here, with commas between."
        />
      )}
      {!live && (
        <DropZone
          hint="The panel, as for an audit of that kind."
          takesFolder={kindNamed(kind)?.takesFolder === true}
          uploaded={panel}
          onChange={setPanel}
        />
      )}
      {offersMargin && (
        <Checkbox
          label="Watch the model's cutoff"
          hint="Each run makes borderline cases from the panel, where a small bias shows soonest."
          checked={margin}
          onChange={({ target }) => setMargin(target.checked)}
        />
      )}
      {!live && panel && <EncodingSelect name="encoding" />}
    </DialogForm>
  );
}
