import type { ReactNode } from 'react';
import type { Proxies } from '../../api/types';
import { decimal } from '../../format';
import { Bullets, Card } from '../../ui/card';
import { Callout, Empty } from '../../ui/states';
import { Table } from '../../ui/table';
import { ProxyGraph } from './proxy-graph';

export function ProxyView({ proxies: { graph, ranking, leakage } }: { proxies: Proxies }): ReactNode {
  return (
    <>
      <Card
        title="What stands in for what"
        note="A thicker line is a stronger association (Cramér's V). A proxy is tied both to a group and to the outcome."
      >
        <ProxyGraph graph={graph} />
      </Card>
      <Card flush title="Likely proxies" note={ranking[0]?.nextStep}>
        <Table
          label="Proxies"
          rows={ranking}
          empty={<Empty title="No feature predicts both a group and the outcome" />}
          columns={[
            {
              title: 'Features',
              cell: ({ features }) => <span className="font-medium">{features.join(' + ')}</span>,
            },
            { title: 'Stands in for', cell: ({ value, reference }) => `${value} vs ${reference}` },
            {
              title: 'Predicts group (AUC)',
              numeric: true,
              cell: ({ attributeAuc }) => decimal(attributeAuc),
            },
            { title: 'Predicts outcome (AUC)', numeric: true, cell: ({ outcomeAuc }) => decimal(outcomeAuc) },
            { title: 'Score', numeric: true, cell: ({ score }) => decimal(score) },
          ]}
        />
      </Card>
      {leakage.length > 0 && (
        <Callout>
          <Bullets of={leakage.map(({ feature, reason }) => `${feature} was left out: ${reason}`)} />
        </Callout>
      )}
    </>
  );
}
