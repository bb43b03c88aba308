import type { ReactNode } from 'react';
import { piecesOf, type Span } from '../../../shared/reports/parts/text';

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
