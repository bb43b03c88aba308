// Short ways to write blocks. Wherever blocks are listed, `false` or `undefined` leaves one out.
import { whole } from '../support/wording.js';
import type { Block, Caption, Cell, RichCell, Section, Tabs } from './blocks.js';

export type Blocks = Block | false | undefined | null | readonly Blocks[];

export const blocksOf = (...given: Blocks[]): Block[] =>
  given.flatMap((each) => (!each ? [] : 'type' in each ? each : blocksOf(...each)));

const captioned = <Given extends Caption>(caption: Given | string): Given | Caption =>
  typeof caption === 'string' ? { label: caption } : caption;

export const section = (
  caption: Omit<Section, 'type' | 'blocks'> | string,
  ...blocks: Blocks[]
): Section => ({
  type: 'section',
  ...captioned(caption),
  blocks: blocksOf(...blocks),
});

/** A section with nothing in it gets no tab. */
export const tabs = (caption: Omit<Tabs, 'type' | 'sections'>, sections: readonly Section[]): Block => ({
  type: 'tabs',
  ...caption,
  sections: sections.filter(({ blocks }) => blocks.length > 0),
});

export const sideBySide = (...sections: (Section | undefined)[]): Block => ({
  type: 'side-by-side',
  sections: sections.filter((side) => side !== undefined),
});

export const note = (text: string | undefined, tone: 'plain' | 'quiet' | 'warning' = 'quiet'): Blocks =>
  text ? { type: 'note', text, tone } : undefined;

export const warnings = (texts: readonly string[]): Blocks => texts.map((text) => note(text, 'warning'));

export const list = (caption: Caption | string, items: readonly Cell[]): Blocks =>
  items.length > 0 && { type: 'list', ...captioned(caption), items: [...items] };

export const quoted = (label: string, text: string | undefined): Blocks =>
  text ? { type: 'text', label, text, spans: [] } : undefined;

export const figures = (
  caption: Caption,
  items: readonly (readonly [label: string, figure: RichCell, aside?: string] | undefined)[],
): Block => ({
  type: 'figures',
  ...caption,
  items: items.flatMap((item) => (item ? { label: item[0], ...item[1], aside: item[2] } : [])),
});

/** A fact with no text is left out. */
export const facts = (
  caption: Caption,
  items: readonly (readonly [label: string, text?: string | null])[],
): Block => ({
  type: 'facts',
  ...caption,
  items: items.flatMap(([label, text]) => (text ? { label, text } : [])),
});

/** The label of a list that may be cut short. */
export const firstOf = (label: string, shown: number, total: number): string =>
  total > shown ? `${label} (the first ${whole(shown)} of ${whole(total)})` : label;
