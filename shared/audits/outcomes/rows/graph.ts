import { cramersV, type Levels } from '../../../stats/association.js';
import type { Feature } from './proxies.js';
import type { AssociationGraph, Proxy } from './schema.js';

const MAX_FEATURES = 10;
const LEAST_STRENGTH = 0.1;

interface Named {
  readonly name: string;
  readonly values: Levels;
}

/** How the attributes, the outcome and the features that matter most are associated, two at a time. */
export function associationGraph(
  attributes: readonly Named[],
  features: readonly Feature[],
  outcome: Named,
  ranking: readonly Proxy[],
): AssociationGraph {
  const byOutcome = features.toSorted((a, b) => b.outcomeAuc - a.outcomeAuc).map(({ name }) => name);
  const shown = [...new Set([...ranking.flatMap((proxy) => proxy.features), ...byOutcome])].slice(
    0,
    MAX_FEATURES,
  );
  const nodes = [
    ...attributes.map((attribute) => ({ ...attribute, role: 'attribute' as const })),
    ...shown.flatMap((name) =>
      features
        .filter((feature) => feature.name === name)
        .map((values) => ({ name, values, role: 'feature' as const })),
    ),
    { ...outcome, role: 'outcome' as const },
  ];
  const edges = nodes.flatMap((from, index) =>
    nodes
      .slice(index + 1)
      .map((to) => ({ from: from.name, to: to.name, strength: cramersV(from.values, to.values) })),
  );
  return {
    nodes: nodes.map(({ name, role }) => ({ name, role })),
    edges: edges.filter(({ strength }) => strength >= LEAST_STRENGTH),
  };
}
