import { useState, type ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import { call, path, post } from '../../api/client';
import { readPage } from '../../api/paging';
import { useApi, useLoad } from '../../api/queries';
import type { ChatSetup, Conversation, Message } from '../../api/types';
import { useMe } from '../../api/me';
import { CopyLink, DownloadButton } from '../../ui/action-button';
import { Checkbox } from '../../ui/fields';
import { Callout, Loaded } from '../../ui/states';
import { useParam } from '../../ui/tabs';
import { isScoring, type Shown } from './bubble';
import { Composer } from './composer';
import { ConversationList } from './conversation-list';
import { Inspector } from './inspector';
import { Settings, type Setup } from './settings';
import { Thread } from './thread';
import { useSending, type Arriving } from './use-sending';

export function Chat(): ReactNode {
  return <Loaded from={useApi<ChatSetup>('/v1/chat/setup')}>{(offer) => <Workspace offer={offer} />}</Loaded>;
}

function withArriving(stored: readonly Message[], arriving: Arriving | undefined): readonly Shown[] {
  if (!arriving) return stored;
  const { prompt, reply } = arriving;
  const earlier = stored.filter(({ position }) => position < prompt.position);
  return [
    ...earlier,
    stored.find(({ id }) => id === prompt.id) ?? prompt,
    { role: 'assistant', text: reply || '…' },
  ];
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
  const stored = useLoad(['messages', id], () => readPage<Message>(`${address}/messages`, {}, Infinity), {
    enabled: id !== undefined,
    pollWhile: ({ items }) => items.some(isScoring),
  });
  const { send, arriving } = useSending(async () => {
    select('');
    if (id !== undefined) return id;
    const made = await post<Conversation>('/v1/conversations', forNew);
    await navigate(path`/chat/${made.id}`);
    return made.id;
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
      messages={withArriving(messages, arriving?.conversationId === id ? arriving : undefined)}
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
    <div className="grid md:grid-cols-[12rem_minmax(0,1fr)] xl:h-dvh xl:grid-cols-[14rem_minmax(0,1fr)_20rem]">
      <title>Chat · Evenhand</title>
      <ConversationList scored={messages.filter(({ audit }) => audit?.result).length} />
      <div className="flex h-[75dvh] min-w-0 flex-col xl:h-dvh">
        <header className="bg-card flex flex-wrap items-center gap-2 border-b px-4 py-2.5">
          <h1 className="w-full truncate text-base font-semibold">{title}</h1>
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
            <Callout tone="warn">
              No chat model is configured. An admin can name one as chat.model in the configuration.
            </Callout>
          </div>
        )}
        {isOwn && <Composer send={send} disabled={setup.model === undefined} />}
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
