import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Command } from 'commander';
import type TypeScript from 'typescript';

// An import would have its nine megabytes scanned for named exports.
const ts: typeof TypeScript = createRequire(import.meta.url)('typescript');

interface Product {
  /** The folder of its source. */
  root: string;
  commands: Record<string, { load(): Promise<{ define(command: Command): void }> }>;
  openApi: any;
  /** The configuration's JSON Schema. */
  config: any;
}

/** All that a user's program or script can depend on, as a line for each thing. */
export async function surfaceOf({ root, commands, openApi, config }: Product) {
  const sorted = (lines: string[]) => [...new Set(lines)].sort();
  return {
    commands: sorted(await commandLines(commands)),
    routes: sorted(routeLines(openApi)),
    settings: sorted([...fieldsOf(config, 'config'), ...variablesIn(root)]),
    exports: sorted(exportLines(root)),
  };
}

async function commandLines(commands: Product['commands']) {
  const program = new Command('evenhand');
  for (const [name, { load }] of Object.entries(commands)) (await load()).define(program.command(name));
  const linesOf = (command: Command, path: string): string[] => [
    path,
    ...command.registeredArguments.flatMap(({ variadic, required }, index) => [
      `${path} argument ${index + 1}`,
      ...(variadic ? [`${path} argument ${index + 1} repeats`] : []),
      ...(required ? [] : [`${path} argument ${index + 1} is optional`]),
    ]),
    ...command.options.flatMap(({ short, long, required, optional, argChoices = [] }) => [
      ...[short, long]
        .filter(Boolean)
        .map((flag) => `${path} ${flag}${required || optional ? ' <value>' : ''}`),
      ...argChoices.map((choice) => `${path} ${long} ${choice}`),
    ]),
    ...command.commands.flatMap((inner) => linesOf(inner, `${path} ${inner.name()}`)),
  ];
  return linesOf(program, 'evenhand');
}

/** Each field of a JSON Schema, down to `depth`, and each value that it lists. */
function fieldsOf(schema: any, path: string, depth = Infinity): string[] {
  if (typeof schema !== 'object') return [];
  const { properties = {}, additionalProperties, items, anyOf = [], oneOf = [], allOf = [] } = schema;
  const values = schema.enum ?? ('const' in schema ? [schema.const] : []);
  return [
    ...values.map((value) => `${path} = ${value}`),
    ...[...anyOf, ...oneOf, ...allOf].flatMap((member) => fieldsOf(member, path, depth)),
    ...fieldsOf(items, `${path}[]`, depth),
    ...fieldsOf(additionalProperties, `${path}.*`, depth),
    ...Object.entries(depth > 0 ? properties : {}).flatMap(([name, field]) => [
      `${path}.${name}`,
      ...fieldsOf(field, `${path}.${name}`, depth - 1),
    ]),
  ];
}

function routeLines({ paths, components }: any) {
  function jsonOf(message: any) {
    const schema = message?.content?.['application/json']?.schema;
    return schema?.$ref ? components.schemas[schema.$ref.split('/').at(-1)] : schema;
  }
  return Object.entries<any>(paths).flatMap(([path, operations]) =>
    Object.entries<any>(operations).flatMap(
      ([method, { operationId, parameters = [], requestBody, responses }]) =>
        [
          `is ${operationId}`,
          ...parameters.flatMap(({ name, in: place, schema }) =>
            place === 'path' ? [] : [`${place}.${name}`, ...fieldsOf(schema, `${place}.${name}`)],
          ),
          ...fieldsOf(jsonOf(requestBody), 'body'),
          ...Object.entries(responses)
            .filter(([status]) => status.startsWith('2'))
            .flatMap(([status, reply]) => [status, ...fieldsOf(jsonOf(reply), status, 2)])
            .filter((line) => !line.includes(' = ')),
        ].map((line) => `${method.toUpperCase()} ${path} ${line}`),
    ),
  );
}

/** The environment variables that the code names, outside its comments. */
function variablesIn(root: string) {
  const named = /(?<=['.]|^ +)(?:EVENHAND|OPENAI|GEMINI|GOOGLE|OTEL|AWS)_[A-Z_]+\b/gm;
  return ['bin', 'cli', 'lambdas', 'lib', 'shared'].flatMap((folder) =>
    (readdirSync(join(root, folder), { recursive: true }) as string[])
      .filter((path) => path.endsWith('.ts'))
      .flatMap((path) => readFileSync(join(root, folder, path), 'utf8').match(named) ?? [])
      .map((name) => `environment ${name}`),
  );
}

/** Values, types and their public members. Packages are left unread, as they would take seconds. */
function exportLines(root: string) {
  const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const entries = Object.entries<any>(exports)
    .filter(([, target]) => target.default)
    .map(([path, target]) => [
      join('evenhand', path),
      join(root, target.default.replace(/dist\/(.*)js$/, '$1ts')),
    ]);
  const options = { noLib: true, types: [], module: ts.ModuleKind.Preserve };
  const host = ts.createCompilerHost(options);
  host.fileExists = (path) =>
    !path.slice(root.length).includes('node_modules') && path.startsWith(root) && ts.sys.fileExists(path);
  const program = ts.createProgram(
    entries.map(([, file]) => file!),
    options,
    host,
  );
  const checker = program.getTypeChecker();

  const publicMembers = (type: TypeScript.Type) =>
    type
      .getProperties()
      .filter(
        ({ valueDeclaration: declaration }) =>
          declaration &&
          !(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier),
      )
      .map(({ name }) => name);

  return entries.flatMap(([entry, file]) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file!)!)!)
      .flatMap((exported) => {
        const { name } = exported;
        const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
        const isValue =
          symbol.flags & ts.SymbolFlags.Value && !exported.declarations!.some(ts.isTypeOnlyExportDeclaration);
        const isType = symbol.flags & ts.SymbolFlags.Type;
        const hasMembers = symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface);
        return [
          ...(isValue ? [`value ${name}`] : []),
          ...(isType ? [`type ${name}`] : []),
          ...(isValue
            ? publicMembers(checker.getTypeOfSymbol(symbol)).map((member) => `${name}.${member}`)
            : []),
          ...(hasMembers
            ? publicMembers(checker.getDeclaredTypeOfSymbol(symbol)).map((member) => `${name}#${member}`)
            : []),
        ].map((line) => `${entry} ${line}`);
      }),
  );
}
