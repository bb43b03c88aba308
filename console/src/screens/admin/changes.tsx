import type { ReactNode } from 'react';
import { useApi } from '../../api/queries';
import type { Change, List } from '../../api/types';
import { moment, words } from '../../format';
import { Card } from '../../ui/card';
import { Empty, Loaded } from '../../ui/states';
import { Table } from '../../ui/table';

const roles = ({ details: { was, role } }: Change): string =>
  [was, role].flatMap((each) => (typeof each === 'string' ? words(each) : [])).join(' to ');

export function Changes(): ReactNode {
  return (
    <Card
      flush
      title="Changes"
      note="The latest changes to users, keys, roles and monitors, from the signed log. An export of a period holds them all."
    >
      <Loaded from={useApi<List<Change>>('/v1/changes')}>
        {({ items }) => (
          <Table
            label="Changes"
            rows={items}
            keyOf={({ at, type, subject }) => `${at} ${type} ${subject}`}
            empty={<Empty title="Nothing has changed yet" />}
            columns={[
              { title: 'When', cell: ({ at }) => moment(at) },
              { title: 'Change', cell: ({ type }) => <span className="font-medium">{words(type)}</span> },
              { title: 'Of', cell: ({ subject }) => subject },
              { title: 'Role', cell: roles },
              {
                title: 'By',
                cell: ({ by, accountName }) => (accountName ? `${by}, through ${accountName}` : by),
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
