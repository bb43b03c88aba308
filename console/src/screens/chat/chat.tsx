import { useState, type ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import { call, path, post } from '../../api/client';
import { useApi } from '../../api/queries';
import type { ChatSetup, Conversation } from '../../api/types';
import { useMe } from '../../api/me';
import { CopyLink, DownloadButton } from '../../ui/action-button';
import { Checkbox } from '../../ui/fields';
import { Callout, Loaded } from '../../ui/states';
import { useParam } from '../../ui/tabs';
import { Composer } from './composer';
import { ConversationList } from './conversation-list';
import { Inspector } from './inspector';
import { Settings, type Setup } from './settings';
import { Thread } from './thread';
import { useMessages, withArriving } from './use-messages';
import { useSending } from './use-sending';

export function Chat(): ReactNode {
  return <Loaded from={useApi<ChatSetup>('/v1/chat/setup')}>{(offer) => <Workspace offer={offer} />}</Loaded>;
}

function Workspace({ offer }: { offer: ChatSetup }): ReactNode {
  const { id } = useParams();
  const address = path`/v1/conversations/${id ?? ''}`;
  const navigate = useNavigate();
  const me = useMe();
  const [highlights, setHighlights] = useState(true);
  const [selectedId, select] = useParam('message');
  const [forNew, setForNew] = useState<Setup>({
    model: offer.defaultModel ?? offer.models[0],
    settings: offer.settings,
  });

  const conversation = useApi<Conversation>(address, { enabled: id !== undefined });
  const stored = useMessages(id);
  const { send, streaming } = useSending(async () => {
    select('');
    const key = id ?? (await post<Conversation>('/v1/conversations', forNew)).id;
    if (id === undefined) await navigate(path`/chat/${key}`);
    return { key, address: path`/v1/conversations/${key}/messages` };
  });

  const messages = stored.data?.items ?? [];
  const selected =
    messages.find((message) => message.id === selectedId) ?? messages.findLast(({ audit }) => audit !== null);
  const setup = conversation.data
    ? { model: conversation.data.model ?? forNew.model, settings: conversation.data.settings }
    : forNew;
  const isOwn = id === undefined || conversation.data?.owner === me.id;
  const given = conversation.data?.title ?? '';
  const title = given === '' ? 'New conversation' : given;
  const thread = (
    <Thread
      messages={withArriving(stored.data, streaming?.key === id ? streaming : undefined)}
      address={address}
      highlights={highlights}
      selected={selected?.id}
      onSelect={select}
    />
  );
  async function configure(next: Setup): Promise<void> {
    if (id === undefined) setForNew(next);
    else await call('PATCH', address, next);
  }

  return (
    <div className="grid grid-cols-1 md:grid-cols-[12rem_minmax(0,1fr)] xl:h-dvh xl:grid-cols-[14rem_minmax(0,1fr)_20rem]">
      <title>Chat · Evenhand</title>
      <ConversationList scored={messages.filter(({ audit }) => audit?.state === 'ended').length} />
      <div className="flex h-[75dvh] min-w-0 flex-col xl:h-dvh">
        <header className="bg-card flex flex-wrap items-center gap-2 border-b px-4 py-2.5">
          <h1 className="w-full truncate text-base font-semibold">{title}</h1>
          {conversation.data?.externalId && (
            <p className="text-soft w-full truncate text-xs">
              The sender's id: {conversation.data.externalId}
            </p>
          )}
          <div className="mr-auto">
            <Checkbox
              label="Underline bias"
              checked={highlights}
              onChange={({ target }) => setHighlights(target.checked)}
            />
          </div>
          {isOwn && (
            <Settings key={JSON.stringify([id, setup])} offer={offer} setup={setup} onSave={configure} />
          )}
          {id && (
            <DownloadButton small from={`${address}/export`} name={`conversation-${id}.json`}>
              Export
            </DownloadButton>
          )}
          {id && <CopyLink small />}
        </header>
        {id === undefined ? thread : <Loaded from={stored}>{() => thread}</Loaded>}
        {isOwn && setup.model === undefined && (
          <div className="p-3">
            <Callout tone="warn">No chat model is configured. Ask whoever runs Evenhand to add one.</Callout>
          </div>
        )}
        {isOwn && <Composer draftKey={id ?? 'new'} send={send} disabled={setup.model === undefined} />}
      </div>
      <Inspector
        address={address}
        messages={messages}
        message={selected}
        isOwn={isOwn}
        highlights={highlights}
      />
    </div>
  );
}
