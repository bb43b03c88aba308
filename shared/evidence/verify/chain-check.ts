import { digestOf, entrySchema, hashOf, startOf, toLine, type Entry, type Position } from '../entry.js';
import { SIGNATURE, signerOf } from '../signatures.js';

export interface ChainExpectation {
  readonly id: string;
  readonly end: Position;
  readonly redacted: boolean;
  /** The fingerprints of the keys that may have signed. */
  readonly keys: ReadonlySet<string>;
}

function parse(line: Buffer): Entry | undefined {
  try {
    return entrySchema.parse(JSON.parse(line.toString()));
  } catch {
    return undefined;
  }
}

export function nameOf({ number, type, facts }: Pick<Entry, 'number' | 'type' | 'facts'>): string {
  const item = typeof facts.item === 'number' ? `item ${facts.item}` : undefined;
  return `entry ${number} (${item === undefined ? type : type === 'item' ? item : `${type} of ${item}`})`;
}

const nameRange = (from: number, to: number): string =>
  from === to ? `entry ${from} is` : `entries ${from} to ${to} are`;

/** Follows a log line by line, and says what is wrong with it. */
export class ChainCheck {
  private readonly problems: string[] = [];
  /** Runs of numbers that were skipped. A line that fills one was moved, and any left at the end were removed. */
  private gaps: [from: number, to: number][] = [];
  private lines = 0;
  private number = 0;
  /** Unknown after a line that cannot be trusted. */
  private head: string | undefined;
  private lastType = '';

  constructor(private readonly expected: ChainExpectation) {
    this.head = startOf(expected.id).head;
  }

  /** Returns the line's entry if it is sound. */
  next(line: Buffer): Entry | undefined {
    this.lines++;
    const entry = parse(line);
    if (!entry || !this.isWhole(entry, line)) {
      const number = ++this.number;
      const name = entry?.number === number ? nameOf(entry) : `entry ${number}`;
      this.problems.push(`${name}, on line ${this.lines}, was changed or added`);
      this.head = undefined;
      return undefined;
    }
    if (entry.number <= this.number && (this.head !== undefined || entry.number < this.number)) {
      this.problems.push(
        `${nameOf(entry)}, on line ${this.lines}, ${this.fillGap(entry.number) ? 'is out of order' : 'was added'}`,
      );
      return undefined;
    }

    if (entry.number > this.number + 1) this.gaps.push([this.number + 1, entry.number - 1]);
    else if (this.head !== undefined && entry.previous !== this.head) {
      this.problems.push(`${nameOf(entry)} does not follow from what is before it: one of them was replaced`);
    }
    if (entry.number > this.expected.end.entries) this.problems.push(`${nameOf(entry)} was added`);
    if (entry.type === SIGNATURE) this.checkSignature(entry);
    [this.number, this.head, this.lastType] = [entry.number, entry.hash, entry.type];
    return entry;
  }

  finish(): string[] {
    const { entries, head } = this.expected.end;
    if (this.number < entries) this.gaps.push([this.number + 1, entries]);
    const problems = [...this.problems, ...this.gaps.map(([from, to]) => `${nameRange(from, to)} missing`)];
    if (problems.length > 0) return problems;
    if (this.head !== head) return [`entry ${entries} is not the one that the manifest ends this log with`];
    return this.lastType === SIGNATURE ? [] : [`entry ${entries} is not followed by a signature`];
  }

  private isWhole(entry: Entry, line: Buffer): boolean {
    const { digest, salt, content } = entry;
    const hasRightContent =
      digest === null || this.expected.redacted
        ? salt === undefined && content === undefined
        : salt !== undefined && digestOf(salt, JSON.stringify(content)) === digest;
    return hasRightContent && hashOf(entry) === entry.hash && line.equals(Buffer.from(`${toLine(entry)}\n`));
  }

  private fillGap(number: number): boolean {
    const gap = this.gaps.find(([from, to]) => from <= number && number <= to);
    if (!gap) return false;
    const sides: (typeof gap)[] = [
      [gap[0], number - 1],
      [number + 1, gap[1]],
    ];
    this.gaps = this.gaps.flatMap((each) =>
      each === gap ? sides.filter(([from, to]) => from <= to) : [each],
    );
    return true;
  }

  private checkSignature(entry: Entry): void {
    const key = signerOf(entry);
    if (key === undefined) this.problems.push(`${nameOf(entry)} does not hold`);
    else if (!this.expected.keys.has(key))
      this.problems.push(`${nameOf(entry)} was made with another key, ${key}`);
  }
}
