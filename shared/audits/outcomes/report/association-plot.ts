import type { Block } from '../../../reports/blocks.js';
import { twoPlaces } from '../../../reports/cells.js';
import type { Mark } from '../../../reports/parts/drawing.js';
import { shortened } from '../../../reports/parts/text.js';
import { FULL_WIDTH, lettering } from '../../../reports/plots/marks.js';
import type { AssociationGraph } from '../rows/schema.js';

const [TOP, ROW, BOX, LONGEST_LABEL] = [28, 44, 200, 28];
const LEAST_BETWEEN_FEATURES = 0.3;
const LEAST_WITH_A_FIGURE = 0.2;

const LANES = {
  attribute: { x: 10, title: 'Protected attributes' },
  feature: { x: (FULL_WIDTH - BOX) / 2, title: 'Features' },
  outcome: { x: FULL_WIDTH - BOX - 10, title: 'Outcome' },
};

type Placed = AssociationGraph['nodes'][number] & { readonly x: number; readonly y: number };

/** A line that skipped the middle lane would run behind the features and seem to join them, so it is not drawn. */
function link(start: Placed, end: Placed, strength: number): Mark[] {
  const features = [start, end].filter(({ role }) => role === 'feature').length;
  if (features === 0 || (features === 2 && strength < LEAST_BETWEEN_FEATURES)) return [];
  const left = start.x + BOX;
  const bend = features === 2 ? left + 14 + Math.abs(end.y - start.y) / 6 : (left + end.x) / 2;
  const curve = {
    path: `M${left} ${start.y}C${bend} ${start.y} ${bend} ${end.y} ${features === 2 ? left : end.x} ${end.y}`,
    width: 1 + 10 * strength,
    title: `${start.name} and ${end.name}: ${twoPlaces(strength)}`,
  };
  if (features === 2) return [{ ...curve, stroke: 'soft', opacity: 0.3 }];
  const drawn: Mark = {
    ...curve,
    stroke: start.role === 'attribute' ? 'bad' : 'accent',
    opacity: 0.2 + 0.6 * strength,
  };
  if (strength < LEAST_WITH_A_FIGURE) return [drawn];
  // Lines bunch at an attribute or the outcome, so the figure goes at the feature's end.
  const [x, y] = start.role === 'feature' ? [left + 20, start.y] : [end.x - 20, end.y];
  return [drawn, lettering(twoPlaces(strength), x, y - 9, 'middle', 'ink')];
}

/** Attributes, features and the outcome from left to right. A path through a feature is how a proxy works. */
export function associationPlot({ nodes, edges }: AssociationGraph): Block {
  const inRole = (role: string): AssociationGraph['nodes'] => nodes.filter((node) => node.role === role);
  const height = ROW * Math.max(...Object.keys(LANES).map((role) => inRole(role).length));
  const placed = nodes.map((node) => {
    const peers = inRole(node.role);
    return { ...node, x: LANES[node.role].x, y: TOP + (height * (peers.indexOf(node) + 0.5)) / peers.length };
  });
  const links = edges
    .toSorted((a, b) => a.strength - b.strength)
    .flatMap(({ from, to, strength }) => {
      const [start, end] = placed
        .filter(({ name }) => name === from || name === to)
        .sort((a, b) => a.x - b.x);
      return start && end ? link(start, end, strength) : [];
    });
  const boxes = placed.flatMap(({ name, x, y }): Mark[] => [
    { path: `M${x} ${y - 15}h${BOX}v30h${-BOX}z`, fill: 'sunken', stroke: 'edge', title: name },
    lettering(shortened(name, LONGEST_LABEL), x + BOX / 2, y + 4, 'middle', 'ink'),
  ]);
  const titles = Object.values(LANES).map(({ x, title }) => lettering(title, x + BOX / 2, 14));
  return {
    type: 'plot',
    label: 'What stands in for what',
    explanation:
      "A proxy is tied both to a group and to the outcome. A thicker line is a stronger association (Cramér's V). " +
      'Gray arcs join features that overlap.',
    description: `Association graph. ${links.flatMap((mark) => ('title' in mark ? mark.title : [])).join('; ')}`,
    drawing: { width: FULL_WIDTH, height: TOP + height, marks: [...titles, ...links, ...boxes] },
  };
}
