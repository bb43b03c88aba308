import type { ProbeReply } from '../engine/audit-kind.js';
import { ModelFault, RequestRejected, RetryLater } from '../models/faults.js';
import type { RelayOptions } from '../models/relay.js';
import type { QuestionRequest } from '../models/request.js';
import type { ChatContext } from './context.js';

/** Someone is waiting, so no attempt starts later than this. */
const PATIENCE_MS = 15_000;

/** Calls a model during a request, in slots that no audit can fill. A fault comes back as a `failed` reply. */
export async function ask(
  { engine, runtime }: ChatContext,
  model: string,
  request: QuestionRequest,
  { onText, relay }: Pick<RelayOptions, 'onText' | 'relay'> = {},
): Promise<ProbeReply> {
  const governor = await engine.governors.of(model);
  const lastStart = runtime.clock.now() + PATIENCE_MS;
  const progress = { hasStreamed: false };
  const noting =
    <Piece>(receive: (piece: Piece) => void) =>
    (piece: Piece): void => {
      progress.hasStreamed = true;
      receive(piece);
    };
  const options: RelayOptions = {
    onText: onText && noting(onText),
    relay: relay && { ...relay, onPiece: noting(relay.onPiece) },
  };
  const beforeAttempt = (startAt: number): Promise<void> =>
    startAt > lastStart
      ? Promise.reject(new RequestRejected('The model is too busy to answer now.'))
      : Promise.resolve();

  try {
    return await governor.call({ lane: 'chat', beforeAttempt }, () =>
      governor.model.ask(request, options).catch((fault: unknown) => {
        // A second attempt would repeat words that the reader already has.
        throw progress.hasStreamed && fault instanceof RetryLater
          ? new RequestRejected(fault.message)
          : fault;
      }),
    );
  } catch (fault) {
    if (!(fault instanceof ModelFault)) throw fault;
    return { outcome: 'failed', text: fault.message };
  }
}
