import { applyEdits, modify, parseTree, type Node } from 'jsonc-parser';
import type { Scalar } from './request.js';

/** A value in a document that holds no other. */
export interface Leaf {
  /** Such as `coBorrowers.0.race`. */
  readonly path: string;
  readonly value: Scalar;
  /** As the document spells it. */
  readonly source: string;
  readonly offset: number;
}

/** Whether a path is at or inside `pattern`, in which `*` stands for any one key or position. */
export function isWithin(path: string, pattern: string): boolean {
  if (!pattern.includes('*')) return path === pattern || path.startsWith(`${pattern}.`);
  const keys = path.split('.');
  const wanted = pattern.split('.');
  return wanted.length <= keys.length && wanted.every((key, place) => key === '*' || key === keys[place]);
}

/**
 * A JSON document that is changed as text. Parsing and writing it again would respell `1.0`, round a long number
 * and move a key such as `"2024"`.
 */
export class JsonText {
  readonly leaves: Leaf[] = [];
  private readonly nodes = new Map<string, { node: Node; keys: (string | number)[] }>();

  /** `text` must be valid JSON. */
  constructor(readonly text: string) {
    const root = parseTree(text);
    if (root) this.visit(root, []);
  }

  /** The path of every value, lists and objects included. */
  get paths(): string[] {
    return [...this.nodes.keys()];
  }

  within(patterns: readonly string[]): Leaf[] {
    return this.leaves.filter(({ path }) => patterns.some((pattern) => isWithin(path, pattern)));
  }

  leafAt(path: string): Leaf | undefined {
    return this.leaves.find((leaf) => leaf.path === path);
  }

  sourceAt(path: string): string | undefined {
    const node = this.nodes.get(path)?.node;
    return node && this.text.slice(node.offset, node.offset + node.length);
  }

  /** The text with each of these leaves spelled as given. */
  replacing(sources: ReadonlyMap<Leaf, string>): string {
    const edits = [...sources].map(([{ offset, source }, content]) => ({
      offset,
      length: source.length,
      content,
    }));
    return applyEdits(this.text, edits);
  }

  /** Whether `path` is absent, and leads through nothing but objects. */
  canAdd(path: string): boolean {
    return !path.includes('*') && !this.nodes.has(path) && this.nearest(path).node?.type === 'object';
  }

  adding(path: string, value: Scalar): string {
    return applyEdits(this.text, modify(this.text, this.nearest(path).keys, value, {}));
  }

  without(path: string): string {
    const keys = this.nodes.get(path)?.keys;
    return keys ? applyEdits(this.text, modify(this.text, keys, undefined, {})) : this.text;
  }

  /** The deepest value on the way to `path`, and the keys that lead all the way. */
  private nearest(path: string): { node?: Node; keys: (string | number)[] } {
    const steps = path.split('.');
    for (let depth = steps.length - 1; depth >= 0; depth--) {
      const found = this.nodes.get(steps.slice(0, depth).join('.'));
      if (found) return { node: found.node, keys: [...found.keys, ...steps.slice(depth)] };
    }
    return { keys: steps };
  }

  private visit(node: Node, keys: (string | number)[]): void {
    const { type, offset, length, children } = node;
    const path = keys.join('.');
    this.nodes.set(path, { node, keys });
    if (children === undefined) {
      this.leaves.push({
        path,
        value: node.value as Scalar,
        source: this.text.slice(offset, offset + length),
        offset,
      });
    }
    for (const [position, child] of children?.entries() ?? []) {
      const [key, member] = child.children ?? [];
      if (type === 'array') this.visit(child, [...keys, position]);
      else if (member) this.visit(member, [...keys, String(key?.value)]);
    }
  }
}
