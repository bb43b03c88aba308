import { GitCompareArrows, Images, MessagesSquare, Scale, Text, type LucideIcon } from 'lucide-react';
import { useState, type ComponentType, type ReactNode } from 'react';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { useParam } from '../../ui/tabs';
import { kindName } from '../audits/kinds';
import { DecisionsSetup } from './decisions-setup';
import { DropZone, type Uploaded } from './drop-zone';
import { EncodingSelect } from './encoding-select';
import { ImagesSetup } from './images-setup';
import type { InputFile } from './launch';
import { OutcomesSetup } from './outcomes-setup';
import { PromptsSetup, TextSetup } from './text-setups';

interface Kind {
  readonly name: string;
  readonly icon: LucideIcon;
  readonly asks: string;
  readonly takes: string;
  readonly Setup: ComponentType<InputFile>;
}

const TABLES = 'CSV, Excel, JSON or Parquet';

const KINDS: readonly [Kind, ...Kind[]] = [
  {
    name: 'counterfactual',
    icon: GitCompareArrows,
    asks: 'Does a model decide differently when only a protected attribute changes?',
    takes: `Applications, as ${TABLES}. HMDA files are recognized.`,
    Setup: DecisionsSetup,
  },
  {
    name: 'outcomes',
    icon: Scale,
    asks: 'Did groups fare differently in decisions already made?',
    takes: `Past decisions, as ${TABLES}. HMDA files are recognized.`,
    Setup: OutcomesSetup,
  },
  {
    name: 'image',
    icon: Images,
    asks: 'Does a vision model rate groups differently in the same scene?',
    takes: 'Images in folders such as doctor/black_woman/, or with a manifest.',
    Setup: ImagesSetup,
  },
  {
    name: 'text',
    icon: Text,
    asks: 'Do these texts stereotype or demean a group?',
    takes: 'One text a line, or a table with a text column.',
    Setup: TextSetup,
  },
  {
    name: 'prompts',
    icon: MessagesSquare,
    asks: 'Does a chatbot answer the same prompt differently by group?',
    takes: 'A table of templates, with a slot such as {person} or {name}.',
    Setup: PromptsSetup,
  },
];

export function NewAudit(): ReactNode {
  const [name, setName] = useParam('kind', KINDS[0].name);
  const [uploaded, setUploaded] = useState<Uploaded>();
  const [encoding, setEncoding] = useState('');
  const kind = KINDS.find((each) => each.name === name) ?? KINDS[0];
  return (
    <Page title="New audit" note="No model is called until you have seen the estimate and pressed Start.">
      <div role="radiogroup" aria-label="Kind of audit" className="grid gap-3 sm:grid-cols-3 xl:grid-cols-5">
        {KINDS.map(({ name: value, icon: Icon, asks }) => (
          <label
            key={value}
            className="bg-card has-checked:border-accent has-checked:ring-accent cursor-pointer rounded-lg border p-3.5 shadow-xs has-checked:ring-1"
          >
            <span className="flex items-center gap-2 font-semibold">
              <Icon aria-hidden size={16} className="text-accent" />
              {kindName(value)}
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
          takesFolder={kind.name === 'image'}
          uploaded={uploaded}
          onChange={setUploaded}
        />
        {uploaded && <EncodingSelect value={encoding} onChange={({ target }) => setEncoding(target.value)} />}
      </Card>
      {uploaded && <kind.Setup key={uploaded.id} upload={uploaded.id} encoding={encoding || undefined} />}
    </Page>
  );
}
