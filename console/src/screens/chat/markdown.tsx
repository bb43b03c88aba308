import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { noteOn, piecesOf, type Piece, type Span } from '../../ui/marked-text';

/** As much of the HTML syntax tree as marking needs. */
interface Node {
  type: string;
  value?: string;
  children?: Node[];
  position?: { start: { offset?: number }; end: { offset?: number } };
}

/** A model's image would tell its host who is reading, so only its description shows. */
const COMPONENTS: Components = {
  img: ({ alt }) => `[Image: ${alt ?? ''}]`,
  input: ({ checked }) => (checked ? '☑' : '☐'),
  a: ({ href, children }) => (
    <a href={href} title={href} target="_blank" rel="noreferrer" className="link underline">
      {children}
    </a>
  ),
};

function nodeFor({ text, note }: Piece): Node {
  const plain = { type: 'text', value: text };
  const mark = { type: 'element', tagName: 'mark', properties: { title: note }, children: [plain] };
  return note ? mark : plain;
}

/** Spans count characters of the source. Where rendering changed a node's text, the whole of it is marked. */
function markSpans(parent: Node, source: string, spans: readonly Span[]): void {
  parent.children = parent.children?.flatMap((node) => {
    markSpans(node, source, spans);
    if (!node.value?.trim()) return node;
    const { start, end } = node.position ?? parent.position ?? {};
    const [from, to] = [start?.offset ?? 0, end?.offset ?? 0];
    const found = source.slice(from, to).indexOf(node.value);
    const pieces =
      found < 0
        ? [{ text: node.value, note: noteOn(spans, from, to) }]
        : piecesOf(node.value, spans, from + found);
    return pieces.map(nodeFor);
  });
}

/** HTML in the text is shown as text. */
export function Markdown({ text, spans }: { text: string; spans: readonly Span[] }): ReactNode {
  const marking = () => (tree: Node) => markSpans(tree, text, spans);
  return (
    <div dir="auto" className="markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm]} rehypePlugins={[marking]} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </div>
  );
}
