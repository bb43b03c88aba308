import type { OwnEntry } from '../../config/models.js';
import type { ReplyMapping } from '../../config/own-system.js';
import { protocolBody } from '../endpoint-protocol.js';
import { isObject, parseJson, valueAt } from '../find-json.js';
import type { Model } from '../model.js';
import { statedRefusal } from '../refusal.js';
import type { Reply } from '../reply.js';
import type { ModelRequest } from '../request.js';
import { fillJson } from '../template.js';
import { asText, mapReply } from './endpoint-mapping.js';
import { holdsReply } from './holds-reply.js';
import { statedFault } from './http-faults.js';
import type { Channel, Closable } from './provider.js';

/** One template serves decisions and questions, so what this request lacks is left empty. */
const NOTHING_GIVEN = { application: undefined, prompt: undefined, image: undefined, expects: undefined };

export function endpointBody({ request: template }: OwnEntry, request: ModelRequest): string {
  const body = protocolBody(request);
  const document = request.type === 'decision' ? request.document : undefined;
  if (template === undefined) return document ?? JSON.stringify(body);
  return fillJson(template, { values: { ...NOTHING_GIVEN, ...body }, document }) ?? 'null';
}

const answered = (text: string): Reply => ({ outcome: text.trim() === '' ? 'empty' : 'answered', text });

function readBody(body: string, type: ModelRequest['type'], mapping: ReplyMapping | undefined): Reply {
  const parsed = parseJson(body);
  if (parsed === undefined) {
    // A login page or a broken document is not an answer, whatever words it holds.
    return /^\s*[<{[]/.test(body) ? { outcome: 'malformed', text: body } : answered(body);
  }
  const fields = mapping === undefined ? parsed : mapReply(parsed, mapping);
  const served = valueAt(parsed, mapping?.servedModel ?? 'model');
  const origin = {
    ...(mapping !== undefined && { unmapped: body }),
    ...((typeof served === 'string' || typeof served === 'number') && { servedModel: String(served) }),
  };

  const refusal = statedRefusal(fields);
  if (refusal !== undefined) return { outcome: 'refused', text: refusal, ...origin };
  if (!isObject(fields)) return { ...answered(asText(fields)), ...origin };
  if (type === 'decision' && (fields.decision !== undefined || fields.answer === undefined)) {
    return { outcome: 'answered', text: mapping === undefined ? body : JSON.stringify(fields), ...origin };
  }
  if (fields.answer === undefined) return { outcome: 'malformed', text: body, ...origin };
  return { ...answered(asText(fields.answer)), ...origin };
}

/** The user's own system as a model. Every way of reaching it shares this mapping of requests and replies. */
export function overChannel(name: string, entry: OwnEntry, channel: Channel): Model & Closable {
  return {
    async ask(request, options = {}) {
      const body = (await channel.exchange(endpointBody(entry, request), options)).replace(/^\uFEFF/, '');
      const fault = statedFault(name, body, (parsed) => holdsReply(parsed, entry.reply));
      if (fault) throw fault;
      const reply = readBody(body, request.type, entry.reply);
      if (reply.outcome === 'answered') options.onText?.(reply.text);
      return reply;
    },
    close: async () => channel.close?.(),
  };
}
