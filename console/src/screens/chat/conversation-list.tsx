import { Plus } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { NavLink } from 'react-router';
import { path } from '../../api/client';
import { usePaged } from '../../api/paging';
import type { ListedConversation } from '../../../../shared/chat/filter';
import { ago, moment } from '../../format';
import { useRole } from '../../api/me';
import { LinkButton } from '../../ui/button';
import { Checkbox, inWords, Select } from '../../ui/fields';
import { Loaded } from '../../ui/states';
import { Pager } from '../../ui/table';
import { ScoreBadge } from '../texts/score-badge';

/** `scored` counts the open conversation's scores. Each new one changes its badge here. */
export function ConversationList({ scored }: { scored: number }): ReactNode {
  const isCompliance = useRole('compliance');
  const [wantsEveryones, setEveryones] = useState(true);
  const [search, setSearch] = useState('');
  const [status, setStatus] = useState('');
  const [sender, setSender] = useState('');
  const everyones = isCompliance && wantsEveryones;
  const filter = { search: search.trim(), status, sender: everyones ? sender.trim() : '' };
  const list = usePaged<ListedConversation>('/v1/conversations', {
    query: { ...filter, scope: everyones ? 'all' : 'own' },
  });
  const { refetch } = list.page;
  useEffect(() => void refetch(), [scored, refetch]);
  return (
    <nav
      aria-label="Conversations"
      className="bg-card relative max-h-72 overflow-y-auto border-b md:max-h-[75dvh] md:border-r md:border-b-0 xl:max-h-none"
    >
      <div className="grid grid-cols-2 gap-2 p-3 md:grid-cols-1">
        <LinkButton to="/chat" icon={Plus}>
          New conversation
        </LinkButton>
        <input
          type="search"
          aria-label="Search conversations"
          placeholder="Search words or id"
          className="control"
          maxLength={200}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <Select
          compact
          label="Worst result"
          choices={[['', 'Any result'], ...inWords(['biased', 'neutral', 'fair', 'unscored'])]}
          value={status}
          onChange={({ target }) => setStatus(target.value)}
        />
        {everyones && (
          <input
            type="search"
            aria-label="Sent by"
            placeholder="Sent by"
            className="control"
            maxLength={200}
            value={sender}
            onChange={({ target }) => setSender(target.value)}
          />
        )}
        {isCompliance && (
          <Checkbox
            label="Show everyone's"
            checked={everyones}
            onChange={({ target }) => setEveryones(target.checked)}
          />
        )}
      </div>
      <Loaded from={list.page}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="text-soft px-4 text-xs">
              {Object.values(filter).some(Boolean) ? 'None match.' : 'No conversations yet.'}
            </p>
          ) : (
            items.map(({ id, title, worst, updatedAt, sender: from, externalId }) => (
              <NavLink
                key={id}
                to={path`/chat/${id}`}
                className="hover:bg-sunken aria-[current]:border-l-accent aria-[current]:bg-sunken block space-y-1.5 border-t border-l-2 border-l-transparent px-3 py-2.5 -outline-offset-2"
              >
                <span className="line-clamp-2 text-[13px] font-medium">{title || 'Untitled'}</span>
                <span className="text-soft block truncate text-xs">
                  {[everyones && from, externalId].filter(Boolean).join(' · ')}
                </span>
                <span className="text-soft flex flex-wrap items-center justify-between gap-x-2 gap-y-1 text-xs">
                  <time dateTime={updatedAt} title={moment(updatedAt)}>
                    {ago(updatedAt)}
                  </time>
                  {worst && (
                    <span title="The worst result of any message">
                      <ScoreBadge of={worst} />
                    </span>
                  )}
                </span>
              </NavLink>
            ))
          )
        }
      </Loaded>
      <Pager of={list} />
    </nav>
  );
}
