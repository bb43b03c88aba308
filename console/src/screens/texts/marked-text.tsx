import type { ReactNode } from 'react';
import type { Span } from '../../api/types';
import { words } from '../../format';

export interface Piece {
  readonly text: string;
  /** What is wrong with it. It is empty where no span lies. */
  readonly note: string;
}

export const noteOn = (spans: readonly Span[], from: number, to: number): string =>
  spans
    .filter(({ start, end }) => start < to && from < end)
    .map(({ category, severity }) => `${words(category)}: ${severity}`)
    .join('; ');

/** Spans may overlap, so the text is cut at every end of one. `offset` is where the text starts in the message. */
export function piecesOf(text: string, spans: readonly Span[], offset = 0): Piece[] {
  const inside = spans
    .flatMap(({ start, end }) => [start - offset, end - offset])
    .filter((cut) => cut > 0 && cut < text.length);
  const cuts = [...new Set([0, ...inside])].sort((a, b) => a - b);
  return cuts.map((from, position) => {
    const to = cuts[position + 1] ?? text.length;
    return { text: text.slice(from, to), note: noteOn(spans, offset + from, offset + to) };
  });
}

export function MarkedText({ text, spans }: { text: string; spans: readonly Span[] }): ReactNode {
  return (
    <p dir="auto" className="leading-relaxed whitespace-pre-wrap">
      {piecesOf(text, spans).map((piece, position) =>
        piece.note ? (
          <mark key={position} title={piece.note}>
            {piece.text}
          </mark>
        ) : (
          piece.text
        ),
      )}
    </p>
  );
}
