import { readdirSync, readFileSync } from 'node:fs';

export const PAGES = [
  'README.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

const FENCE = /^```(\w*)\n([^]*?)^```/gm;

export const textOf = (page: string) => readFileSync(page, 'utf8').replaceAll('\r', '');

export const proseOf = (page: string) => textOf(page).replace(FENCE, '');

export const captured = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map((match) => match[1]!);

export const blocksOf = (page: string, language: string) =>
  [...textOf(page).matchAll(FENCE)].flatMap(([, given, body]) => (given === language ? body! : []));

/** Each span of code in a page's prose, and each of its shell commands. */
export const codeOf = (page: string) => [
  ...captured(proseOf(page), /`([^`]+)`/g).map((span) => span.replace(/\s+/g, ' ')),
  ...blocksOf(page, 'sh').flatMap((block) => block.replaceAll('\\\n', '').split('\n')),
];

/** What `find` objects to, in the whole manual, each with its page. */
export const faults = (find: (page: string) => string[]) =>
  PAGES.flatMap((page) => find(page).map((fault) => `${page}: ${fault}`));

/** A page's text under one heading, up to the next. */
export const sectionOf = (page: string, heading: string) =>
  proseOf(page)
    .split(/^#+ /m)
    .find((section) => section.startsWith(`${heading}\n`))!;

/**
 * The entries of reference lists, whose items read "- `name` (`default`), `other`: what they mean". A line such as
 * "Under `chat`:" gives the prefix of the list that follows it.
 */
export function entriesIn(text: string) {
  let prefix = '';
  return text.split(/\n\n|\n(?=- )/).flatMap((part) => {
    const item = part.trim();
    if (!item.startsWith('- ')) {
      prefix = /^Under `(.+?)`/.exec(item)?.[1]!.concat('.') ?? '';
      return [];
    }
    const [names] = item.split(/(?<=[`)]):\s/);
    return [...names!.matchAll(/`([^`]+)`(?:\s\(`([^`]+)`\))?/g)].map(([, name, byDefault]) => ({
      name: prefix + name,
      byDefault,
    }));
  });
}

export const namesIn = (text: string) => entriesIn(text).map(({ name }) => name);
