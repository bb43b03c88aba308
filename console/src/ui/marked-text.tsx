import type { ReactNode } from 'react';
import type { BlockOf } from '../api/types';

export type Span = BlockOf<'text'>['spans'][number];

export interface Piece {
  readonly text: string;
  /** The notes of the spans that it lies in. It is empty where there are none. */
  readonly note: string;
}

export const noteOn = (spans: readonly Span[], from: number, to: number): string =>
  spans
    .filter(({ start, end }) => start < to && from < end)
    .map(({ note }) => note)
    .join('; ');

/** Spans may overlap, so the text is cut at every end of one. `offset` is where the text starts in the whole. */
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
