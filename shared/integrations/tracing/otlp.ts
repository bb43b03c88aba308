import { SpanKind, SpanStatusCode, TraceFlags, type SpanContext } from '@opentelemetry/api';
import { ExportResultCode, millisToHrTime } from '@opentelemetry/core';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { resourceFromAttributes } from '@opentelemetry/resources';
import type { ReadableSpan } from '@opentelemetry/sdk-trace';
import { sha256 } from '../../support/hash.js';
import type { SpanRecord } from './spans.js';

const TIMEOUT_MS = 3000;

/** Resolves to whether the collector took the spans. */
export type SendSpans = (auditId: string, spans: readonly SpanRecord[]) => Promise<boolean>;

const contextOf = (auditId: string, key: string): SpanContext => ({
  traceId: sha256(auditId).slice(0, 32),
  spanId: sha256(`${auditId}/${key}`).slice(0, 16),
  traceFlags: TraceFlags.SAMPLED,
});

export function connectOtlp({
  url,
  project,
  apiKey,
}: {
  url: string;
  project: string;
  apiKey?: string;
}): SendSpans {
  const headers = apiKey === undefined ? undefined : { authorization: `Bearer ${apiKey}` };
  // The engine already bounds how many results are in flight.
  const exporter = new OTLPTraceExporter({
    url,
    headers,
    timeoutMillis: TIMEOUT_MS,
    concurrencyLimit: Infinity,
  });
  const resource = resourceFromAttributes({
    'service.name': 'evenhand',
    'openinference.project.name': project,
  });

  const toReadable = (
    auditId: string,
    { key, parentKey, name, start, end, failed, attributes }: SpanRecord,
  ): ReadableSpan => ({
    name,
    resource,
    kind: SpanKind.INTERNAL,
    spanContext: () => contextOf(auditId, key),
    parentSpanContext: parentKey === undefined ? undefined : contextOf(auditId, parentKey),
    startTime: millisToHrTime(start),
    endTime: millisToHrTime(end),
    duration: millisToHrTime(end - start),
    status: { code: failed ? SpanStatusCode.ERROR : SpanStatusCode.OK },
    attributes: Object.fromEntries(Object.entries(attributes).filter(([, value]) => value !== undefined)),
    instrumentationScope: { name: 'evenhand' },
    ended: true,
    links: [],
    events: [],
    droppedAttributesCount: 0,
    droppedEventsCount: 0,
    droppedLinksCount: 0,
  });

  return (auditId, spans) =>
    new Promise((resolve) => {
      const readable = spans.map((span) => toReadable(auditId, span));
      exporter.export(readable, ({ code }) => {
        resolve(code === ExportResultCode.SUCCESS);
      });
    });
}
