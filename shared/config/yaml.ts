import { InputError, messageOf } from '../support/errors.js';
import type { NamedFile } from '../tables/bytes.js';
import { refuseDocument } from '../tables/plain-text.js';
import { readText } from '../tables/text.js';

/** Only a fence around the whole file goes, since a prompt inside may hold one of its own. */
const withoutFence = (text: string): string => text.replace(/^(\s*)```\w*[ \t]*(\n[^]*\n)```\s*$/, '$1$2');

/** Text copied from a web page has no-break spaces in its indents and after its keys. */
const withPlainSpaces = (text: string): string =>
  text.replace(/^[ \u00a0-]*(?:[\w.-]+:[ \u00a0]+)?/gm, (start) => start.replaceAll('\u00a0', ' '));

async function asJson(text: string): Promise<string | undefined> {
  const strict = (await import('../tables/relaxed-json.js')).strictJson(text);
  try {
    JSON.parse(strict);
    return strict;
  } catch {
    return undefined;
  }
}

/** The content of a YAML or JSON file, which is null if it has none. */
export async function readYamlOrNull(file: NamedFile): Promise<unknown> {
  await refuseDocument(file);
  const [{ default: yaml }, text] = await Promise.all([import('yaml'), readText(file)]);
  try {
    // JSON is YAML too, and this parser refuses a repeated key.
    const plain = (await asJson(text)) ?? withPlainSpaces(withoutFence(text));
    return yaml.parse(plain, { merge: true, logLevel: 'error' }) as unknown;
  } catch (error) {
    // The rest of the parser's message quotes the file, which may hold a secret by mistake.
    throw new InputError(
      `${file.name} is not valid YAML or JSON: ${messageOf(error).replace(/:?\n.*/s, '')}`,
    );
  }
}

export async function readYaml(file: NamedFile): Promise<unknown> {
  const content = await readYamlOrNull(file);
  if (content === null) throw new InputError(`${file.name} is empty.`);
  return content;
}
