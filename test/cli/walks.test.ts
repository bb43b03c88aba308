import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, expect, test } from '@jest/globals';
import { tempFolder } from '../support/temp.js';

const WALKS = readFileSync('docs/getting-started.md', 'utf8')
  .split(/^## /m)
  .flatMap((section) => {
    const [commands, output] = ['sh', 'text'].map((kind) =>
      new RegExp(`\`\`\`${kind}\n([^\`]*)\n\`\`\``).exec(section)?.[1]!.split('\n'),
    );
    return commands && output ? { title: section.split('\n')[0]!, commands, output } : [];
  });

const servers: ChildProcess[] = [];
afterEach(() => servers.splice(0).forEach((server) => server.kill()));

/** Runs lines as a shell would, but with Node alone, and gives each server a free port. */
function shellIn(cwd: string) {
  let address = '';
  const start = (line: string) => {
    const words = line.replace(/http:\S+/, address).split(' ');
    const args = words[0] === 'npx' ? [resolve('dist/bin/evenhand.js'), ...words.slice(2)] : words.slice(1);
    return spawn(process.execPath, args, { cwd });
  };
  return async (line: string): Promise<string> => {
    const [, appended, to] = /^echo '(.*)' >> (.*)/.exec(line) ?? [];
    if (to) {
      appendFileSync(join(cwd, to), `${appended}\n`);
      return '';
    }
    if (line.endsWith(' &')) {
      const server = start(line.replace(/\d+ &$/, '0'));
      servers.push(server);
      [address] = /http:\/\/[\d.:]+/.exec(String(await once(server.stdout, 'data')))!;
      return '';
    }
    const [command, arrow, file] = line.split(/ ([<>]) /);
    const child = start(command!);
    child.stdin.end(arrow === '<' ? readFileSync(join(cwd, file!)) : '');
    const [stdout, stderr, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    if (code > 1) throw new Error(`${line} ended with ${code}: ${stderr}`);
    if (arrow === '>') writeFileSync(join(cwd, file!), stdout);
    return stdout;
  };
}

test('the manual opens with three walks', () => expect(WALKS).toHaveLength(3));

test.each(WALKS)(
  'the walk "$title" prints what the manual shows',
  async ({ commands, output }) => {
    const folder = tempFolder();
    cpSync('examples', join(folder, 'examples'), { recursive: true });
    const run = shellIn(folder);
    let printed = '';
    for (const line of commands) printed += await run(line);
    // A server judges in the background, so a reader who is too quick asks again.
    for (let tries = 0; tries < 10 && !printed.includes(output.at(-1)!); tries++)
      printed += await run(commands.at(-1)!);
    for (const line of output) expect(printed).toContain(line);
  },
  120_000,
);
