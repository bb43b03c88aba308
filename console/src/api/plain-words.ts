// The server words its messages for the command line and the configuration file too. Every reply passes through
// here, and gets the console's own names for what it mentions.
import { words } from '../format';

/** By flag, where the control is not simply the flag in words. */
const CONTROLS: Readonly<Record<string, string>> = {
  '--control': 'Legitimate factors to control for',
  '--favorable': 'Favorable values',
  '--group': 'Groups to compare',
  '--higher-better': 'Higher is better',
  '--leave-out': 'Values to leave out',
  '--lower-better': 'Lower is better',
  '--margin': 'Test the model at its cutoff',
  '--matched': 'Matched files',
  '--max-calls': 'Most calls',
  '--max-gap': 'Gap to rule out',
  '--mitigate': 'Also try the two-stage method',
  '--outcome': 'Decision column',
  '--price': 'Price column',
  '--unfavorable': 'Unfavorable values',
  '--from': 'Trusted senders',
};

const SECTIONS: Readonly<Record<string, string>> = {
  cases: "the model's settings",
  creditor: "the creditor's settings",
};

const lower = (name: string): string => words(name).toLowerCase();
const control = (flag: string): string => `“${CONTROLS[flag] ?? words(flag.slice(2))}”`;

const REWORDINGS: readonly (readonly [RegExp, (match: string, ...groups: string[]) => string])[] = [
  [/, and check the change with "evenhand compare"/g, () => ', and audit it again'],
  [/ with "evenhand prompt proposal [\w-]+"/g, () => " on the monitor's page"],
  [/ Install it beside Evenhand with: .*/g, () => ' Ask whoever runs Evenhand to install it.'],
  [/ \(in the API, [^)]*\)/g, () => ''],
  [/"evenhand [^"]+"/g, () => 'the command line'],
  [/(?<=^|[\s(])--[a-z]+(?:-[a-z]+)*/g, control],
  [
    /(?:the model's )?\b(cases|creditor|chat|review|retention|census|api)\.(?!(?:csv|tsv|txt|jsonl?|xlsx|parquet|zip|ya?ml)\b)([a-z][\w.]*\w)(?![\w/"])/g,
    (_, section = '', key = '') =>
      `“${key.split('.').map(lower).join(', ')}” in ${SECTIONS[section] ?? "the installation's settings"}`,
  ],
  [/\bmaxOutputTokens\b/g, () => "the model's limit on the length of a reply"],
  [/\b[A-Z]+(?:_[A-Z]+)*_ENDPOINT or baseUrl\b/g, () => "the model's settings"],
  [/(?<=needs )[A-Z][A-Z\d]*(?:_[A-Z\d]+)+(?=, which is not set)/g, () => 'a key'],
];

export const plainWords = (message: string): string =>
  REWORDINGS.reduce((text, [pattern, reword]) => text.replace(pattern, reword), message);

/** A refusal also names the part of the request, and the path of each field at fault. */
export const plainRefusal = (detail: string): string =>
  plainWords(
    detail
      .replace(/^(Body|Query|Path|Headers|Options|options|Limits): /, '')
      .replace(/(?<=^|; )([a-z][A-Za-z]*(?:\.\w+)*): /g, (match, path: string) => {
        if (/\.(csv|tsv|txt|jsonl?|xlsx|parquet|zip|gz|ya?ml)$/.test(path)) return match;
        const name = path.split('.').findLast((part) => !/^\d+$/.test(part)) ?? path;
        return `${CONTROLS[`--${lower(name).replaceAll(' ', '-')}`] ?? words(name)}: `;
      })
      .replace(/Invalid input: expected \w+, received undefined/g, 'this is needed'),
  );

/** The members of a reply that hold Evenhand's own words, at any depth. */
const MESSAGES = new Set([
  ...['blindSpots', 'blocks', 'costReason', 'error', 'headline', 'nextStep', 'noticeFault'],
  ...['pauseReason', 'warnings', 'detail', 'reason'],
]);

/** What a person or a model said or sent is evidence, and stays as it is. */
const isEvidence = (value: object): boolean =>
  ['spans', 'by', 'reply', 'request', 'application'].some((member) => member in value) ||
  ('type' in value && value.type === 'plot');

function reworded(value: unknown, isMessage: boolean): unknown {
  if (typeof value === 'string') return isMessage ? plainWords(value) : value;
  if (Array.isArray(value)) return value.map((each) => reworded(each, isMessage));
  if (typeof value !== 'object' || value === null || isEvidence(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, reworded(each, isMessage || MESSAGES.has(key))]),
  );
}

export const inPlainWords = <Reply>(reply: Reply): Reply => reworded(reply, false) as Reply;
