import type { Block, BlockOf, Cell, DescribedReport } from './blocks.js';
import { richCell } from './cells.js';
import { paint, textTable, toTerminalText, wrapped } from './parts/terminal.js';
import { shortened } from './parts/text.js';

const SPANS_LISTED = 5;
const LONGEST_EXCERPT = 240;

const joined = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');

function cellText(cell: Cell): string {
  const { status, text, aside } = richCell(cell);
  // To keep a table narrow, the cause of an open verdict stands for it.
  if (status === 'inconclusive' && text === '' && aside) return `? ${aside}`;
  return joined(status && paint.verdict(status), text, aside && (text === '' ? aside : `(${aside})`));
}

function labelled(items: readonly (readonly [label: string, text: string])[]): string[] {
  const width = Math.max(...items.map(([label]) => label.length)) + 2;
  return items.flatMap(([label, text]) => wrapped(text, `  ${label.padEnd(width)}`));
}

function tableLines({ columns, rows, notes }: BlockOf<'table'>): string[] {
  const isShown = (_: unknown, index: number): boolean => !columns[index]?.detail;
  const titles = columns.filter(isShown).map(({ label, numeric }) => (numeric ? `>${label}` : label));
  const cells = rows.map((row) => row.filter(isShown).map(cellText));
  return [...textTable(titles, cells), ...notes.flatMap((note) => wrapped(note, '  '))];
}

/** A text can be long, so only its marked passages are shown, or else why there are none. */
function textLines({ label, status, explanation, text, spans, suggestion }: BlockOf<'text'>): string[] {
  const title = paint.strong(`${[label, status].filter(Boolean).join(', ')}.`);
  const excerpt = (words: string): string => shortened(words, LONGEST_EXCERPT);
  return [
    ...wrapped(joined(title, spans.length === 0 && (explanation ?? excerpt(text))), '  '),
    ...spans
      .slice(0, SPANS_LISTED)
      .flatMap(({ start, end, note }) => wrapped(`"${excerpt(text.slice(start, end))}" (${note})`, '    - ')),
    ...(suggestion === undefined ? [] : wrapped(excerpt(suggestion), '    Rewrite: ')),
  ];
}

function bodyLines(block: Block): string[] {
  switch (block.type) {
    case 'headline':
      return [
        '',
        paint.verdict(block.verdict),
        ...wrapped(block.text),
        ...(block.aside ? wrapped(block.aside) : []),
        '',
      ];
    case 'figures':
    case 'facts':
      return labelled(block.items.map((item) => [item.label, cellText(item)]));
    case 'list':
      return block.items
        .map(richCell)
        .flatMap(({ aside, ...item }) => [
          ...wrapped(cellText(item), '  - '),
          ...(aside ? wrapped(aside, '    ') : []),
        ]);
    case 'table':
      return tableLines(block);
    case 'plot':
      return [];
    case 'text':
      return textLines(block);
    case 'note':
      if (block.tone === 'footer') return ['', paint.faint(block.text)];
      return wrapped(block.text, block.tone === 'warning' ? '  Warning: ' : '  ');
    case 'section':
      return block.blocks.flatMap(blockLines);
    case 'tabs':
      // The labels of tabs are for finding one's way on a page.
      return block.sections.flatMap((section) => blockLines({ ...section, label: undefined }));
    case 'side-by-side':
      return block.sections.flatMap(blockLines);
  }
}

function blockLines(block: Block): string[] {
  const { type, label, explanation, detail } = block;
  if (detail) return [];
  if (type === 'section' && block.folded) return wrapped(joined(`${label ?? ''}.`, explanation), '  - ');
  const body = bodyLines(block);
  const isTitled = label !== undefined && body.length > 0 && type !== 'text' && type !== 'tabs';
  return isTitled ? ['', paint.strong(label), ...body] : body;
}

/** Figures and the facts after them make one list, so that their values line up. */
function aligned(blocks: readonly Block[]): Block[] {
  const shown: Block[] = [];
  for (const block of blocks.filter(({ detail }) => !detail)) {
    const last = shown.at(-1);
    if (last?.type === 'figures' && block.type === 'facts' && block.label === undefined) {
      shown.splice(-1, 1, { ...last, items: [...last.items, ...block.items] });
    } else shown.push(block);
  }
  return shown;
}

/** The short form of a report: no plots, no explanations, and nothing that is marked as detail. */
export function drawForTerminal({ title, blocks }: DescribedReport, color: boolean): string {
  const body = aligned(blocks).flatMap((block, index, all) => {
    // With no title of their own, they would read as part of the list.
    const followsList = all[index - 1]?.type === 'list' && ['figures', 'facts'].includes(block.type);
    return followsList ? ['', ...blockLines(block)] : blockLines(block);
  });
  const lines = [paint.strong(title), ...body];
  return toTerminalText(
    lines.filter((line, index) => line !== '' || lines[index - 1] !== ''),
    color,
  );
}
