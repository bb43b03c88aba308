import type { AssociationGraph } from '../rows/schema.js';
import { html, type Html } from '../../../reports/parts/html.js';

const [WIDTH, TOP, ROW, BOX, BOTTOM] = [900, 34, 40, 220, 34];
const LONGEST_LABEL = 30;
const LEAST_BETWEEN_FEATURES = 0.3;

const COLUMNS = {
  attribute: { x: 10, title: 'Protected attributes' },
  feature: { x: (WIDTH - BOX) / 2, title: 'Features' },
  outcome: { x: WIDTH - BOX - 10, title: 'Outcome' },
};

/** Attributes, features and the outcome from left to right. A path through a feature is how a proxy works. */
export function associationPlot({ nodes, edges }: AssociationGraph): Html {
  const inRole = (role: string): AssociationGraph['nodes'] => nodes.filter((node) => node.role === role);
  const height = ROW * Math.max(...Object.keys(COLUMNS).map((role) => inRole(role).length));
  const placed = nodes.map((node) => {
    const peers = inRole(node.role);
    return {
      ...node,
      x: COLUMNS[node.role].x,
      y: TOP + (height * (peers.indexOf(node) + 0.5)) / peers.length,
    };
  });

  const lines = edges.map(({ from, to, strength }) => {
    const [start, end] = [from, to].map((name) => placed.find((node) => node.name === name));
    if (!start || !end) return false;
    const isAmongFeatures = start.role === 'feature' && end.role === 'feature';
    if (
      isAmongFeatures
        ? strength < LEAST_BETWEEN_FEATURES
        : (start.role === 'feature') === (end.role === 'feature')
    )
      return false;
    const left = start.x + BOX;
    const bend = isAmongFeatures ? left + 14 + Math.abs(end.y - start.y) / 6 : (left + end.x) / 2;
    const path = `M${left} ${start.y}C${bend} ${start.y} ${bend} ${end.y} ${isAmongFeatures ? left : end.x} ${end.y}`;
    const kind = isAmongFeatures ? 'among' : start.role;
    return html`<path class="link ${kind}" d="${path}" stroke-width="${(10 * strength).toFixed(1)}"
      ><title>${from} and ${to}: ${strength.toFixed(2)}</title></path
    >`;
  });
  const boxes = placed.map(({ name, x, y }) => {
    const label = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name;
    return html`<rect class="node" x="${x}" y="${y - 14}" width="${BOX}" height="28" rx="6" />
      <text x="${x + BOX / 2}" y="${y + 4}" text-anchor="middle">${label}</text>`;
  });
  const caption =
    "Thicker lines are stronger associations (Cramér's V). Gray arcs join features that overlap.";
  return html`<svg
    class="plot"
    viewBox="0 0 ${WIDTH} ${TOP + height + BOTTOM}"
    role="img"
    aria-label="Association graph"
  >
    ${Object.values(COLUMNS).map(({ x, title }) => html`<text class="axis" x="${x + BOX / 2}" y="18" text-anchor="middle">${title}</text>`)}
    ${lines} ${boxes}
    <text class="axis" x="${WIDTH / 2}" y="${TOP + height + 22}" text-anchor="middle">${caption}</text>
  </svg>`;
}
