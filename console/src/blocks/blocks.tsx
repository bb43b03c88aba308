import { createContext, use, type ReactNode } from 'react';
import type { Block, BlockOf } from '../api/types';
import { Status } from '../ui/badge';
import { Card } from '../ui/card';
import { Tabs, useParam } from '../ui/tabs';
import { FactsBlock, FiguresBlock, Headline, List, Note, Plot, Text } from './leaves';
import { TableBlock } from './table-block';

/** Inside a card a block has a plain heading, and no card of its own. */
const InCard = createContext(false);

const titleOf = ({ label, status }: Block): ReactNode => (
  <>
    {label} {status && <Status of={status} />}
  </>
);

const Section = ({ blocks }: BlockOf<'section'>): ReactNode => <Blocks of={blocks} />;

function Folded(section: BlockOf<'section'>): ReactNode {
  return (
    <details>
      <summary>
        {section.picture && <img src={section.picture} alt="" className="mr-2 inline size-10 rounded" />}
        <span className="font-medium">{titleOf(section)}</span>{' '}
        <span className="text-soft">{section.explanation}</span>
      </summary>
      <div className="space-y-3 py-3">
        <Section {...section} />
      </div>
    </details>
  );
}

function TabsBlock({ id, label, sections, initial }: BlockOf<'tabs'>): ReactNode {
  const names = sections.map((section, position) => section.id ?? String(position));
  const [wanted, choose] = useParam(id, initial);
  const place = Math.max(names.indexOf(wanted), 0);
  return (
    <>
      {sections.length > 1 && (
        <Tabs
          label={label}
          tabs={sections.map((section, position) => [names[position] ?? '', titleOf(section)])}
          current={names[place] ?? ''}
          onChange={choose}
        />
      )}
      <Blocks key={place} of={sections[place]?.blocks ?? []} />
    </>
  );
}

function SideBySide({ sections }: BlockOf<'side-by-side'>): ReactNode {
  return (
    <div className="grid gap-4 *:min-w-0 md:auto-cols-fr md:grid-flow-col">
      <Blocks of={sections} />
    </div>
  );
}

const COMPONENTS: { [Type in Block['type']]: (block: BlockOf<Type>) => ReactNode } = {
  headline: Headline,
  figures: FiguresBlock,
  facts: FactsBlock,
  list: List,
  table: TableBlock,
  plot: Plot,
  text: Text,
  note: Note,
  section: Section,
  tabs: TabsBlock,
  'side-by-side': SideBySide,
};

function Captioned({ block }: { block: Block }): ReactNode {
  const { type, label, explanation } = block;
  const Body = COMPONENTS[type] as (block: Block) => ReactNode;
  const isFolded = type === 'section' && block.folded;
  const body = isFolded ? <Folded {...block} /> : <Body {...block} />;
  if (type === 'tabs') return body;
  const needsCard = label !== undefined || type === 'table' || type === 'plot' || type === 'list';
  if (needsCard && !use(InCard)) {
    return (
      <Card title={label && !isFolded ? titleOf(block) : undefined} note={explanation}>
        <InCard value>{body}</InCard>
      </Card>
    );
  }
  if (isFolded || (label ?? explanation) === undefined) return body;
  return (
    <div className="space-y-1.5">
      {label && <h3 className="font-medium">{titleOf(block)}</h3>}
      {explanation && <p className="text-soft text-xs">{explanation}</p>}
      {body}
    </div>
  );
}

/** Draws any part of any report. */
export function Blocks({ of: blocks }: { of: readonly Block[] }): ReactNode {
  return blocks.map((block, position) => <Captioned key={position} block={block} />);
}
