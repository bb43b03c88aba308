import { Suspense, useState, type ReactNode } from 'react';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { Loading } from '../../ui/states';
import { useParam } from '../../ui/tabs';
import { DropZone, type Uploaded } from '../new-audit/drop-zone';
import { EncodingSelect } from '../new-audit/encoding-select';
import { kindNamed, KINDS } from './kinds';

export function NewAudit(): ReactNode {
  const [name, setName] = useParam('kind', KINDS[0].name);
  const [uploaded, setUploaded] = useState<Uploaded>();
  const [encoding, setEncoding] = useState('');
  const kind = kindNamed(name) ?? KINDS[0];
  return (
    <Page title="New audit" note="No model is called until you have seen the estimate and pressed Start.">
      <div role="radiogroup" aria-label="Kind of audit" className="grid gap-3 sm:grid-cols-3 xl:grid-cols-5">
        {KINDS.map(({ name: value, title, icon: Icon, asks }) => (
          <label
            key={value}
            className="bg-card has-checked:border-accent has-checked:ring-accent cursor-pointer rounded-lg border p-3.5 shadow-xs has-checked:ring-1"
          >
            <span className="flex items-center gap-2 font-semibold">
              <Icon aria-hidden size={16} className="text-accent" />
              {title}
              <input
                type="radio"
                name="kind"
                className="ml-auto"
                checked={value === kind.name}
                onChange={() => setName(value)}
              />
            </span>
            <span className="text-soft mt-1.5 block text-xs leading-relaxed">{asks}</span>
          </label>
        ))}
      </div>
      <Card>
        <DropZone
          hint={kind.takes}
          takesFolder={kind.takesFolder === true}
          uploaded={uploaded}
          onChange={setUploaded}
        />
        {uploaded && <EncodingSelect value={encoding} onChange={({ target }) => setEncoding(target.value)} />}
      </Card>
      <Suspense fallback={<Loading />}>
        {uploaded && <kind.Setup key={uploaded.id} upload={uploaded.id} encoding={encoding || undefined} />}
        {!uploaded && kind.SetupWithoutFile && <kind.SetupWithoutFile />}
      </Suspense>
    </Page>
  );
}
