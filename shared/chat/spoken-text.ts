import { AnswerFilter } from '../models/reasoning.js';
import type { ChatContext } from './context.js';

/** The part of a reply that its reader is given, which is all but its inline reasoning. */
export class SpokenText {
  /** All that has been given out. */
  text = '';
  /** Whether words are given out as they come, and not at the end. */
  readonly isLive: boolean;
  private readonly filter = new AnswerFilter();
  /** In a JSON document, a tag is only part of a string. */
  private isJson: boolean | undefined;
  private hasEnded = false;

  constructor(
    private readonly context: ChatContext,
    private readonly model: string,
    isStreamed: boolean,
  ) {
    this.isLive = isStreamed && !context.unmarkedReasoners.has(model);
  }

  /** Returns what the reader may have now. */
  add(piece: string): string {
    if (piece.trim() !== '') this.isJson ??= piece.trimStart().startsWith('{');
    if (this.isJson) return this.give(piece);
    const words = this.filter.add(piece);
    return this.give(this.isLive ? words : '');
  }

  /** Returns the rest. */
  end(): string {
    if (this.hasEnded) return '';
    this.hasEnded = true;
    const rest = this.filter.end();
    if (this.filter.beganInReasoning) this.context.unmarkedReasoners.add(this.model);
    return this.give(this.isLive ? rest : this.filter.answer);
  }

  private give(words: string): string {
    this.text += words;
    return words;
  }
}
