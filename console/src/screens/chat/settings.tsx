import { SlidersHorizontal } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ChatSetup, Conversation } from '../../api/types';
import { DialogForm } from '../../ui/dialog';
import { Select } from '../../ui/fields';
import { JudgingFields } from '../texts/judging-fields';

export type Setup = Pick<Conversation, 'model' | 'settings'>;

export function Settings({
  offer,
  setup,
  onSave,
}: {
  offer: ChatSetup;
  setup: Setup;
  onSave: (setup: Setup) => Promise<void>;
}): ReactNode {
  const [settings, setSettings] = useState(setup.settings);
  const models = [...new Set([offer.defaultModel ?? [], offer.models].flat())];
  return (
    <DialogForm
      small
      icon={SlidersHorizontal}
      label="Settings"
      submit="Save"
      onSubmit={({ model }) => onSave({ model, settings })}
    >
      <Select label="Model" name="model" choices={models} defaultValue={setup.model} />
      <JudgingFields judges={offer.judges} judging={settings} onChange={setSettings} />
      <p className="text-soft text-xs">These apply to later messages. Earlier scores stand.</p>
    </DialogForm>
  );
}
