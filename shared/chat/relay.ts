import { z } from 'zod';
import type { JsonObject } from '../models/find-json.js';
import type { Show } from './arriving.js';
import { ask } from './ask.js';
import type { ChatContext } from './context.js';
import type { Answer } from './conversation.js';
import { toAnswer } from './generate.js';
import { SpokenText } from './spoken-text.js';

const text = z.string().nullish();
const callSchema = z.looseObject({ name: text, arguments: z.unknown().optional(), input: text });

/** The members of a message, or of a piece of one, that hold words. The rest is only passed on. */
export const wordsSchema = z.looseObject({
  content: z.union([z.string(), z.array(z.looseObject({ type: text, text, refusal: text }))]).nullish(),
  refusal: text,
  audio: z.looseObject({ transcript: text }).nullish(),
  function_call: callSchema.nullish(),
  tool_calls: z
    .array(
      z.looseObject({
        index: z.int().nullish(),
        function: callSchema.nullish(),
        custom: callSchema.nullish(),
      }),
    )
    .nullish(),
});
type Words = z.infer<typeof wordsSchema>;

const pieceSchema = z.looseObject({
  usage: z
    .looseObject({ prompt_tokens: z.number(), completion_tokens: z.number() })
    .transform((usage) => ({ total_tokens: usage.prompt_tokens + usage.completion_tokens, ...usage }))
    .nullish()
    .catch(null),
  choices: z.array(
    z.looseObject({
      index: z.int().nullish(),
      message: wordsSchema.nullish(),
      delta: wordsSchema.nullish(),
      finish_reason: text,
    }),
  ),
});
export type Piece = z.infer<typeof pieceSchema>;

const paragraphs = (texts: readonly string[]): string => texts.filter((one) => one !== '').join('\n\n');

/** One message, put together from its pieces. */
class Transcript {
  private content = '';
  private aside = '';
  private readonly calls = new Map<number, { name: string; input: string }>();

  /** What it says, and then what it gives to each tool, as that may reach a person too. */
  get text(): string {
    return paragraphs([this.content, this.aside, ...Array.from(this.calls.values(), ({ input }) => input)]);
  }

  get tools(): string[] {
    return Array.from(this.calls.values(), ({ name }) => name);
  }

  add({ content, refusal, audio, function_call, tool_calls }: Words): this {
    this.content += Array.isArray(content)
      ? content.map((part) => part.text ?? part.refusal ?? `[${part.type ?? 'attachment'}]`).join('\n')
      : (content ?? '');
    this.aside += refusal ?? audio?.transcript ?? '';
    for (const [place, call] of (
      tool_calls ?? (function_call ? [{ function: function_call }] : [])
    ).entries()) {
      const { index, function: named, custom }: NonNullable<Words['tool_calls']>[number] = call;
      const { name, arguments: given, input } = named ?? custom ?? {};
      const added = given ?? input ?? '';
      const known = this.calls.get(index ?? place) ?? { name: '', input: '' };
      this.calls.set(index ?? place, {
        name: known.name || (name ?? ''),
        input: known.input + (typeof added === 'string' ? added : JSON.stringify(added)),
      });
    }
    return this;
  }
}

/** A message in OpenAI's protocol as it is stored and judged. A part that is not text leaves its type in brackets. */
export const textOf = (message: Words): string => new Transcript().add(message).text;

/** Sends a client's own request to the model, and hands back each piece of the reply with only inline reasoning taken out. */
export async function relay(
  context: ChatContext,
  model: string,
  body: JsonObject,
  { show, onPiece }: { readonly show: Show; readonly onPiece: (piece: Piece) => void },
): Promise<Answer> {
  const isStreamed = body.stream === true;
  const choices = new Map<number, { spoken: SpokenText; transcript: Transcript }>();
  const transcripts = (): Transcript[] => Array.from(choices.values(), ({ transcript }) => transcript);
  const soFar = (): string => paragraphs(transcripts().map((transcript) => transcript.text));

  function take(received: unknown): void {
    const piece = pieceSchema.parse(received);
    for (const [place, choice] of piece.choices.entries()) {
      const index = (choice.index ??= place);
      const words = choice.message ?? (choice.delta ??= {});
      // Some compatible servers leave out what OpenAI's client cannot do without.
      if (!choices.has(index)) words.role ??= 'assistant';
      const known = choices.get(index) ?? {
        spoken: new SpokenText(context, model, isStreamed),
        transcript: new Transcript(),
      };
      choices.set(index, known);
      const said = typeof words.content === 'string' ? known.spoken.add(words.content) : '';
      const rest = !isStreamed || choice.finish_reason ? known.spoken.end() : '';
      if (typeof words.content === 'string' || rest !== '') words.content = said + rest;
      known.transcript.add(words);
    }
    show(soFar(), () => {
      onPiece(piece);
    });
  }

  const request = { type: 'question', prompt: '', expects: { type: 'text' } } as const;
  const reply = await ask(context, model, request, { relay: { body, onPiece: take } });
  const tools = transcripts().flatMap((transcript) => transcript.tools);
  return { ...toAnswer(model, reply, soFar()), ...(tools.length > 0 && { tools }) };
}
