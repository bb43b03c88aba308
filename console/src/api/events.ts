export interface ServerEvent {
  readonly name: string;
  readonly data: unknown;
}

/** The events of a streamed reply. `EventSource` can send neither a body nor a token. */
export async function* readEvents({ body }: Response): AsyncGenerator<ServerEvent> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let read = await reader?.read(); read?.done === false; read = await reader?.read()) {
    const blocks = (unfinished + read.value).split('\n\n');
    unfinished = blocks.pop() ?? '';
    for (const block of blocks) {
      const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(block) ?? [];
      if (name !== undefined && data !== undefined) yield { name, data: JSON.parse(data) };
    }
  }
}
