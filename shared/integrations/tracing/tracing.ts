import type { KindDefinition } from '../../audits/common/definition.js';
import type { TracingSettings } from '../../config/tracing.js';
import type { Engine } from '../../engine/engine.js';
import type { Runtime } from '../../runtime/ports/runtime.js';
import type { SendSpans } from './otlp.js';
import { auditSpan, itemSpans, type SpanRecord } from './spans.js';

/** After a failure, spans are dropped for this long, so that a dead collector does not slow each case. */
const COOL_OFF_MS = 30_000;

type Environment = Readonly<Record<string, string | undefined>>;

function endpointOf({ endpoint }: TracingSettings, env: Environment): string | undefined {
  const base = env.OTEL_EXPORTER_OTLP_ENDPOINT?.replace(/\/$/, '');
  return [endpoint, env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT, base && `${base}/v1/traces`].find(Boolean);
}

/** Sends one trace for each audit, built from what the engine saved. A trace can be lost; an audit never is for it. */
export function traceAudits(
  engine: Engine<KindDefinition>,
  runtime: Runtime,
  settings: TracingSettings,
  env: Environment,
): void {
  const url = endpointOf(settings, env);
  if (url === undefined) return;
  const { clock, secrets, log } = runtime;
  const { project, apiKeySecret, includeContent } = settings;
  let connection: Promise<SendSpans> | undefined;
  let quietUntil = 0;

  const connect = async (): Promise<SendSpans> => {
    const apiKey = apiKeySecret === undefined ? undefined : await secrets.get(apiKeySecret);
    return (await import('./otlp.js')).connectOtlp({ url, project, apiKey });
  };

  async function send(auditId: string, spans: readonly SpanRecord[]): Promise<void> {
    if (clock.now() < quietUntil) return;
    connection ??= connect();
    if (await connection.then((sendSpans) => sendSpans(auditId, spans)).catch(() => false)) return;
    if (clock.now() >= quietUntil) log.error('The trace collector did not take spans', { auditId });
    [connection, quietUntil] = [undefined, clock.now() + COOL_OFF_MS];
  }

  engine.listen({
    async onResult(audit, record) {
      const journal = await engine.store.journalOf(audit.id, record.item);
      await send(
        audit.id,
        itemSpans(await engine.kind(audit.kind), record, journal, { now: clock.now(), includeContent }),
      );
    },
    onEnd: (audit) => send(audit.id, [auditSpan(audit)]),
  });
}
