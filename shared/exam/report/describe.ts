import type { Block, DescribedReport, Section } from '../../reports/blocks.js';
import { badge, count } from '../../reports/cells.js';
import { facts, list, section } from '../../reports/compose.js';
import { shortened } from '../../reports/parts/text.js';
import { table } from '../../reports/table.js';
import { listed, whole } from '../../support/wording.js';
import type { Exam } from '../exam.js';
import type { Analysis } from './analysis.js';
import { findingsPage } from './findings.js';
import { methodsSection } from './methods.js';

/** The last section has every analysis's limits and caveats, and other tools' names for a metric are for engineers. */
const LEFT_OUT = ['limits', 'caveats', 'metric-names'];
const LONGEST_SETTING = 1000;

function settingText(value: unknown): string {
  if (Array.isArray(value)) return value.map(settingText).join(', ');
  if (typeof value !== 'object' || value === null) return String(value);
  return `(${settingsOf(value).join('; ') || 'defaults'})`;
}

const settingsOf = (options: object): string[] =>
  Object.entries(options).map(([name, value]) =>
    shortened(`${name}: ${settingText(value)}`, LONGEST_SETTING),
  );

function scope({ id, file, createdAt }: Exam, analyses: readonly Analysis[]): Section {
  const distinct = (texts: (string | undefined)[]): string => [...new Set(texts.filter(Boolean))].join(', ');
  return section(
    { id: 'scope', label: 'Scope' },
    facts({}, [
      ['File', file],
      [
        'Size',
        distinct(analyses.map(({ table: it }) => it?.bytes?.toLocaleString('en-US').concat(' bytes'))),
      ],
      ['SHA-256', distinct(analyses.map(({ table: it }) => it?.sha256))],
      ['Run', `${createdAt.slice(0, 16).replace('T', ' ')} UTC, as ${id}`],
    ]),
    table(
      {
        label: 'Analyses',
        explanation: "The settings are the plan's own. An audit's id names its log in the evidence.",
      },
      analyses,
      [
        ['Analysis', ({ name }) => name],
        ['Settings', ({ options }) => settingsOf(options).join('; ') || 'The defaults'],
        ['Verdict', ({ head }) => badge(head.verdict)],
        ['Audit', ({ auditId }) => auditId],
      ],
    ),
  );
}

function reconciliation(analyses: readonly Analysis[]): Section {
  const read = analyses.flatMap(({ name, rows }) => (rows ? { name, ...rows } : []));
  const unread = analyses.filter(({ rows }) => !rows).map(({ name }) => `${name} did not read the file.`);
  const causes = read.flatMap(({ name, causes: own }) => own.map((it) => ({ name, ...it })));
  return section(
    { id: 'reconciliation', label: 'Data reconciliation' },
    table(
      {
        label: 'Rows read and used',
        explanation: 'Each row of the file is either used, or excluded for one cause.',
      },
      read,
      [
        ['Analysis', ({ name }) => name],
        ['Read', (it) => count(it.read)],
        ['Used', ({ used }) => count(used)],
        ['Excluded', ({ excluded }) => count(excluded)],
      ],
    ),
    list({}, unread),
    table({ label: 'Rows excluded, by cause' }, causes, [
      ['Analysis', ({ name }) => name],
      ['Cause', ({ cause }) => cause],
      ['Rows', (it) => count(it.count)],
    ]),
  );
}

function limits(analyses: readonly Analysis[]): Section {
  /** Each text once, with the analyses that it holds for. */
  const gathered = (textsOf: (analysis: Analysis) => string[]): { text: string; aside?: string }[] =>
    [...new Set(analyses.flatMap(textsOf))].map((text) => {
      const names = analyses.filter((it) => textsOf(it).includes(text)).map(({ name }) => name);
      return { text, aside: names.length < analyses.length ? `In ${listed(names)}` : undefined };
    });
  const spots = (areBlocking: boolean): ReturnType<typeof gathered> =>
    gathered(({ head }) =>
      head.blindSpots.filter((it) => it.blocking === areBlocking).map(({ text }) => text),
    );
  const together =
    `Each of the ${whole(analyses.length)} analyses has its own 5% chance, at most, of a false flag, ` +
    'so the chance of one somewhere in the review is higher.';
  return section(
    { id: 'limits', label: 'Limits' },
    list('Where bias could be hiding', spots(true)),
    list('Other blind spots', spots(false)),
    list('What this review cannot tell you', [
      ...gathered((it) => it.limits),
      'It covers the file and the analyses under "Scope", and nothing else.',
      ...(analyses.length > 1 ? [together] : []),
    ]),
  );
}

const trimmed = <Kind extends Block>(blocks: readonly Kind[]): Kind[] =>
  blocks
    .filter(({ id = '' }) => !LEFT_OUT.includes(id))
    .map((block: Kind & Block) => {
      if (block.type === 'section') return { ...block, blocks: trimmed(block.blocks) };
      return block.type === 'tabs' ? { ...block, sections: trimmed(block.sections) } : block;
    });

/** The whole review, in the order that an examiner reads it. */
export const describeExam = (exam: Exam, analyses: readonly Analysis[]): DescribedReport => ({
  title: exam.title,
  blocks: [
    findingsPage(exam, analyses),
    scope(exam, analyses),
    reconciliation(analyses),
    methodsSection(analyses),
    ...analyses.map(({ name, blocks }) => section(name, trimmed(blocks))),
    limits(analyses),
  ],
});
