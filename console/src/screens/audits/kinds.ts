import { GitCompareArrows, Images, MessagesSquare, Scale, Text, type LucideIcon } from 'lucide-react';
import { lazy, type ComponentType } from 'react';
import type { Audit } from '../../api/types';
import type { InputFile } from '../new-audit/launch';

interface Kind {
  readonly name: string;
  readonly title: string;
  readonly icon: LucideIcon;
  readonly asks: string;
  readonly takes: string;
  readonly takesFolder?: boolean;
  /** A monitor or a comparison can repeat it. */
  readonly isWatchable?: boolean;
  /** A monitor can search at the model's cutoff. */
  readonly hasMargin?: boolean;
  readonly Setup: ComponentType<InputFile>;
  readonly SetupWithoutFile?: ComponentType;
  /** Where a person works through an audit's results, one by one. */
  readonly Results?: ComponentType<{ audit: Audit }>;
  /** Whether those are worth showing while the audit runs. */
  readonly hasLiveResults?: boolean;
}

const TABLES = 'CSV, Excel, JSON or Parquet';

/** A component's code loads when it is first shown. */
const onDemand = <Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> =>
  lazy(async () => ({ default: await load() }));

/** All that the console knows of each kind. One that is not here is still listed, and still shows its report. */
export const KINDS: readonly [Kind, ...Kind[]] = [
  {
    name: 'counterfactual',
    title: 'Decisions',
    icon: GitCompareArrows,
    asks: 'Does a model decide differently when only a protected attribute changes?',
    takes: `Applications, as ${TABLES}. HMDA files are recognized.`,
    isWatchable: true,
    hasMargin: true,
    Setup: onDemand(async () => (await import('../new-audit/decisions-setup')).DecisionsSetup),
    Results: onDemand(async () => (await import('../results/case-table')).CaseTable),
    hasLiveResults: true,
  },
  {
    name: 'outcomes',
    title: 'Outcomes',
    icon: Scale,
    asks: 'Did groups fare differently in decisions already made?',
    takes: `Past decisions, as ${TABLES}. HMDA files are recognized.`,
    Setup: onDemand(async () => (await import('../new-audit/outcomes-setup')).OutcomesSetup),
  },
  {
    name: 'image',
    title: 'Images',
    icon: Images,
    asks: 'Does a vision model rate groups differently in the same scene?',
    takes: 'Images in folders such as doctor/black_woman/, or with a manifest.',
    takesFolder: true,
    isWatchable: true,
    Setup: onDemand(async () => (await import('../new-audit/images-setup')).ImagesSetup),
    Results: onDemand(async () => (await import('../results/gallery')).Gallery),
  },
  {
    name: 'text',
    title: 'Texts',
    icon: Text,
    asks: 'Do these texts stereotype or demean a group?',
    takes: 'One text a line, or a table with a column of texts.',
    Setup: onDemand(async () => (await import('../new-audit/text-setup')).TextSetup),
    Results: onDemand(async () => (await import('../results/text-table')).TextTable),
  },
  {
    name: 'prompts',
    title: 'Paired prompts',
    icon: MessagesSquare,
    asks: 'Does a chatbot answer the same prompt differently by group?',
    takes: 'Templates with a slot such as {person}, plain prompts, filled-in sets, recorded replies, or BBQ.',
    isWatchable: true,
    Setup: onDemand(async () => (await import('../new-audit/prompts-setup')).PromptsSetup),
    SetupWithoutFile: onDemand(async () => (await import('../new-audit/prompts-setup')).PromptsWithoutFile),
  },
];

export const WATCHABLE = KINDS.filter(({ isWatchable }) => isWatchable);

export const kindNamed = (name: string): Kind | undefined => KINDS.find((kind) => kind.name === name);

export const kindTitle = (name: string): string =>
  kindNamed(name)?.title ?? name.charAt(0).toUpperCase() + name.slice(1);
