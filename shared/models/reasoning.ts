import { parseJson } from './find-json.js';

const NAMES = String.raw`(?:\w+:)?(?:think(?:ing)?|thoughts?|reasoning|scratchpad)`;
/** A tag, or one of Harmony's tokens. After a backtick, it is only being talked about. */
const MARKER = new RegExp(
  String.raw`(\x60?(?:<\/?${NAMES}(?: [^<>\n]{0,40})?>|\[\/?think(?:ing)?\]|<\|(?:start|channel|message|end|return|call)\|>))`,
  'i',
);
const START_OF_MARKER = /(?:`?(?:<(?:[/|a-z][^<>\n]{0,60})?|\[\/?[a-z]{0,8})|`)$/i;

/** Parts a model's answer from the reasoning that it writes inline, in a text that may come in pieces. */
export class AnswerFilter {
  /** The answer so far. A closing tag that nothing opened takes back all that came before it. */
  answer = '';
  /** Whether such a tag came. Some servers put the opening tag in the prompt. */
  beganInReasoning = false;
  private depth = 0;
  /** The header of a Harmony message, while it is being read. */
  private header: string | undefined;
  private held = '';
  private hasMarkers = false;

  /** Returns what this piece adds to the answer. What may be the start of a marker waits for the next. */
  add(piece: string): string {
    const text = this.held + piece;
    this.held = START_OF_MARKER.exec(text.slice(-70))?.[0] ?? '';
    return this.take(text.slice(0, text.length - this.held.length));
  }

  /** Returns the rest of the answer. */
  end(): string {
    const { held } = this;
    this.held = '';
    return this.take(held);
  }

  private take(text: string): string {
    let added = '';
    for (const [place, part] of text.split(MARKER).entries()) {
      if (place % 2 === 1 && (this.depth > 0 || !part.startsWith('`'))) {
        this.pass(part.replace('`', '').toLowerCase());
        if (this.answer === '') added = '';
      } else if (this.header !== undefined) this.header += part;
      else if (this.depth === 0) {
        const words = this.hasMarkers && this.answer === '' ? part.trimStart() : part;
        this.answer += words;
        added += words;
      }
    }
    return added;
  }

  private pass(marker: string): void {
    this.hasMarkers = true;
    if (marker === '<|start|>' || marker === '<|channel|>') this.header ??= '';
    else if (marker === '<|message|>') this.openMessage();
    else if (marker.startsWith('<|')) this.depth = 0;
    else if (marker[1] !== '/') this.depth++;
    else if (this.depth > 0) this.depth--;
    else this.takeBack();
  }

  private openMessage(): void {
    const header = this.header ?? this.answer;
    this.header = undefined;
    this.depth = Number(/analysis|commentary/i.test(header));
    this.takeBack();
  }

  private takeBack(): void {
    this.beganInReasoning ||= this.answer.trim() !== '';
    this.answer = '';
  }
}

/** What a model weighs aloud is never its answer. In a JSON document, a tag is only part of a string. */
export function withoutReasoning(text: string): string {
  if (!MARKER.test(text) || parseJson(text) !== undefined) return text;
  const filter = new AnswerFilter();
  filter.add(text);
  filter.end();
  return filter.answer;
}

/** An endpoint's text that opens with a tag arrives as `malformed`, as a login page does. Reasoning is no such page. */
export function isReasonedText({
  outcome,
  text,
}: {
  readonly outcome: string;
  readonly text: string;
}): boolean {
  if (outcome !== 'malformed' || text.trimStart().search(MARKER) !== 0) return false;
  const answer = withoutReasoning(text);
  return !/^[<{[]/.test(answer) || parseJson(answer) !== undefined;
}
