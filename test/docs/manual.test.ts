import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { Command } from 'commander';
import { parse } from 'yaml';
import { commandsByJob } from '../../cli/commands.js';
import { EXIT_FOR_VERDICT } from '../../cli/exit-codes.js';
import { settingsSchema } from '../../lib/props.js';
import { roleSchema } from '../../shared/config/api.js';
import { domainSchema } from '../../shared/config/domain.js';
import { configSchema } from '../../shared/config/schema.js';
import { inboxSourceSchema } from '../../shared/inbox/item.js';
import { stageSchema } from '../../shared/review/queue.js';
import { LEAST_ROLES } from '../api/least-roles.js';
import {
  blocksOf,
  captured,
  codeOf,
  entriesIn,
  faults,
  namesIn,
  PAGES,
  proseOf,
  sectionOf,
  textOf,
} from './manual.js';

const sorted = (names: Iterable<string>) => [...new Set(names)].sort();

const sourceIn = (...folders: string[]) =>
  folders
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
    )
    .filter((path) => path.endsWith('.ts'))
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n');

const PRODUCT = sourceIn('cli', 'shared');

/** Each setting of a schema that holds no other, by its path, with its default. A list's items share its path. */
function settingsOf(schema: any, path: string[] = []): [string, unknown][] {
  const { properties = {}, additionalProperties, items, oneOf = [] } = schema;
  const inner = [
    ...[...oneOf, items ?? []].flat().flatMap((member) => settingsOf(member, path)),
    ...Object.entries(properties).flatMap(([name, field]) => settingsOf(field, [...path, name])),
    ...(additionalProperties ? settingsOf(additionalProperties, [...path, '*']) : []),
  ].filter(([name]) => name !== path.join('.') && !name.endsWith('.*'));
  return inner.length > 0 ? inner : [[path.join('.'), schema.default]];
}

const AS_WRITTEN = { io: 'input', unrepresentable: 'any' } as const;

/** The list has every setting and no other, and each default that it gives is the schema's. */
function expectListed(text: string, settings: Map<string, unknown>) {
  expect(sorted(namesIn(text))).toEqual(sorted(settings.keys()));
  for (const { name, byDefault } of entriesIn(text).filter((entry) => entry.byDefault))
    expect({ name, byDefault }).toEqual({ name, byDefault: String(settings.get(name)) });
}

describe('the reference lists agree with the code', () => {
  test('settings', () => {
    const settings = settingsOf(configSchema.toJSONSchema(AS_WRITTEN)).map(
      // The members of a message or a choice are shown by example.
      ([name, value]) => [name.replace(/(?<=messages|choices)\..*/, ''), value] as const,
    );
    const [reference] = proseOf('docs/configuration.md').split('## Environment variables');
    // The loader reads this one into `systemPrompt` before the schema sees it.
    expectListed(reference!, new Map([...settings, ['models.*.systemPromptFile', undefined]]));
  });

  test("the stack's settings", () => {
    const { properties } = settingsSchema.toJSONSchema(AS_WRITTEN) as any;
    const props = Object.entries<any>(properties).map(([name, field]) => [name, field.default] as const);
    expectListed(
      sectionOf('docs/deployment.md', 'Settings'),
      new Map([...props, ['stackName', 'Evenhand'], ['configFile', undefined]]),
    );
  });

  test('environment variables', () => {
    const VARIABLE = /\b(EVENHAND_[A-Z_]+)/g;
    const setByTheStack = captured(readFileSync('lib/functions.ts', 'utf8'), VARIABLE);
    expect(sorted(namesIn(sectionOf('docs/configuration.md', 'Environment variables')))).toEqual(
      sorted(captured(PRODUCT, VARIABLE).filter((name) => !setByTheStack.includes(name))),
    );
    const known = PRODUCT + sourceIn('test', 'bench');
    expect(faults((page) => captured(textOf(page), VARIABLE).filter((it) => !known.includes(it)))).toEqual(
      [],
    );
  });

  test.each([
    ['docs/access.md', 'Roles', roleSchema.options],
    ['docs/inbox.md', 'Sources', inboxSourceSchema.options],
    ['docs/review.md', 'The queue', stageSchema.options],
    ['docs/deployment.md', 'Alarms', captured(sourceIn('lib'), /addAlarm\('(\w+)'/g)],
  ])('%s: %s', (page, heading, names) => {
    expect(sorted(namesIn(sectionOf(page, heading)))).toEqual(sorted(names));
  });

  test('exit codes', () => {
    const rows = [...proseOf('docs/verdicts.md').matchAll(/^\| `(.+?)` +\| (\d)/gm)];
    expect(Object.fromEntries(rows.map(([, verdict, code]) => [verdict, Number(code)]))).toEqual(
      EXIT_FOR_VERDICT,
    );
  });
});

describe('what the manual names exists', () => {
  test('commands and options', async () => {
    const program = new Command().option('--help');
    for (const [name, { load }] of Object.values(commandsByJob).flatMap(Object.entries))
      (await load()).define(program.command(name));
    const flagsUnder = (command: Command): string[] => [
      '--help',
      ...command.options.map(({ long }) => long!),
      ...command.commands.flatMap(flagsUnder),
    ];
    const isNamed = (word = '') => /^[a-z]/.test(word);

    /** A span that starts with an option may mean that of any command. */
    function unknownIn(code: string): string[] {
      const call = code.startsWith('--') ? code : /(?:^|[ (])evenhand (.*)/.exec(code)?.[1];
      // What is quoted, such as an exec model's command, is one value.
      const words = call?.replace(/".*?"| #.*/g, '').split(/[ )]+/) ?? [];
      let command = program;
      while (command.commands.length > 0 && isNamed(words[0])) {
        const name = words.shift();
        const inner = command.commands.find((each) => each.name() === name);
        if (!inner) return [code];
        command = inner;
      }
      return words.filter((word) => word.startsWith('--') && !flagsUnder(command).includes(word));
    }

    expect(['evenhand monitor ad', 'evenhand text --margin', '--nope'].flatMap(unknownIn)).toHaveLength(3);
    expect(faults((page) => codeOf(page).flatMap(unknownIn))).toEqual([]);
  });

  test('routes', () => {
    // test/api/access.test.ts holds this table to the server's routes.
    const routes = Object.keys(LEAST_ROLES);
    const isRoute = (named: string) => routes.some((route) => route === named || route.endsWith(` ${named}`));
    const ROUTE = /((?:(?:GET|POST|PUT|PATCH|DELETE) \/|\/v1\/)[\w./{}-]+)/g;
    const named = (page: string) => captured(codeOf(page).join('\n').replaceAll('<id>', '{id}'), ROUTE);
    expect(named('docs/api.md')).toContain('POST /v1/audits');
    expect(faults((page) => named(page).filter((route) => !isRoute(route)))).toEqual([]);
  });

  test('scripts and files', () => {
    const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));
    const PATH = /(?:^| )((?:bench|cli|console|examples|lib|shared|test|\.ci)\/[\w./-]+)/gm;
    const missing = (code: string) => [
      ...captured(code, /npm run ([\w:]+)/g).filter((name) => !(name in scripts)),
      ...captured(code, PATH).filter((path) => !existsSync(path)),
    ];
    expect(faults((page) => codeOf(page).flatMap(missing))).toEqual([]);
  });

  test('links and their anchors', () => {
    const anchorsOf = (page: string) =>
      captured(proseOf(page), /^#+ (.*)/gm).map((heading) =>
        heading
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
    function isBroken(page: string, link: string) {
      const [file, anchor] = link.split('#');
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
    }
    const linksOf = (page: string) => captured(proseOf(page), /\]\((?!https?:)(.+?)\)/g);
    expect(faults((page) => linksOf(page).filter((link) => isBroken(page, link)))).toEqual([]);
    expect(captured(PRODUCT, /\b(docs\/[\w#-]+\.md)/g).filter((link) => isBroken('.', link))).toEqual([]);
    expect(PAGES.filter((page) => !linksOf('README.md').includes(page))).toEqual(['README.md']);
  });
});

test('every example of a configuration or a domain is valid', () => {
  const examples = PAGES.flatMap((page) => blocksOf(page, 'yaml')).map((block) =>
    parse(block.replace('systemPromptFile', 'systemPrompt')),
  );
  const configurations = examples.filter((example) => Object.keys(example)[0]! in configSchema.shape);
  expect(configurations.length).toBeGreaterThan(5);
  for (const example of configurations) configSchema.parse(example);
  domainSchema.parse(examples.find((example) => 'subject' in example));
});
