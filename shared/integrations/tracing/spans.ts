import { z } from 'zod';
import type { KindDefinition } from '../../audits/common/definition.js';
import type { Audit } from '../../engine/audit.js';
import type { Exchange, JournalEntry, TaskRecord } from '../../engine/task-record.js';

/** A finished span. Its ids follow from the audit and `key`, so workers need share nothing to build one trace. */
export interface SpanRecord {
  readonly key: string;
  readonly parentKey?: string;
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly failed?: boolean;
  readonly attributes: Readonly<Record<string, string | number | undefined>>;
}

const KIND = 'openinference.span.kind';
const ROOT = 'audit';

const verdictOf = z.object({ verdict: z.string() });

export function auditSpan({
  id,
  kind,
  createdAt,
  endedAt = createdAt,
  verdict,
  status,
  itemCount,
}: Audit): SpanRecord {
  return {
    key: ROOT,
    name: `audit ${kind}`,
    start: Date.parse(createdAt),
    end: Date.parse(endedAt),
    failed: verdict === 'failed',
    attributes: {
      [KIND]: 'CHAIN',
      'evenhand.audit': id,
      'evenhand.verdict': verdict ?? status,
      'evenhand.items': itemCount,
    },
  };
}

/** One item's span, with a span under it for each call, and one for where the case was routed. */
export function itemSpans(
  kind: KindDefinition,
  { item, result }: TaskRecord,
  journal: readonly JournalEntry[],
  { now, includeContent }: { now: number; includeContent: boolean },
): SpanRecord[] {
  const key = `item/${item}`;
  const calls = journal.flatMap((entry) =>
    entry.type === 'exchange'
      ? [{ ...callSpan(kind, entry, includeContent), key: `${key}/${entry.step}`, parentKey: key }]
      : [],
  );
  const verdict = verdictOf.safeParse(result).data?.verdict;
  const own = {
    key,
    parentKey: ROOT,
    name: 'case',
    start: Math.min(now, ...calls.map(({ start }) => start)),
    end: now,
    attributes: { [KIND]: 'CHAIN', 'evenhand.index': item, 'evenhand.verdict': verdict },
  };
  if (!kind.isEscalated) return [own, ...calls];

  const action = kind.isEscalated(kind.schemas.result.parse(result)) ? 'escalate' : 'ready-for-sign-off';
  const attributes = { [KIND]: 'GUARDRAIL', 'evenhand.action': action };
  return [
    own,
    ...calls,
    { key: `${key}/route`, parentKey: key, name: 'route', start: now, end: now, attributes },
  ];
}

/** The step's name is content too: the variant that is missing from a case is the applicant's own group. */
function callSpan(
  kind: KindDefinition,
  exchange: Exchange,
  includeContent: boolean,
): Omit<SpanRecord, 'key'> {
  const { at, milliseconds = 0, model, step, request, reply } = exchange;
  const { servedModel, tokens } = reply.outcome === 'failed' ? {} : reply;
  return {
    name: kind.roleOfCall?.(exchange) ?? 'question',
    start: Date.parse(at) - milliseconds,
    end: Date.parse(at),
    failed: reply.outcome === 'failed',
    attributes: {
      [KIND]: 'LLM',
      'gen_ai.operation.name': 'chat',
      'gen_ai.request.model': model,
      'gen_ai.response.model': servedModel,
      'gen_ai.usage.input_tokens': tokens?.input,
      'gen_ai.usage.output_tokens': tokens?.output,
      'llm.model_name': servedModel ?? model,
      'llm.token_count.prompt': tokens?.input,
      'llm.token_count.completion': tokens?.output,
      'evenhand.outcome': reply.outcome,
      ...(includeContent && {
        'evenhand.step': step,
        'input.value': JSON.stringify(request),
        'output.value': reply.text,
      }),
    },
  };
}
