// Lambda's runtime, in small: loads one handler, and invokes it with each event that the parent sends.
import { Writable } from 'node:stream';
import { pathToFileURL } from 'node:url';

const STREAMS = Symbol('streams');

/** On the same channel as the logs, so that the parent has read them all when an invocation ends. */
const report = (message, written) => process.stdout.write(`\0${JSON.stringify(message)}\n`, written);

globalThis.awslambda = {
  streamifyResponse: (handler) => Object.assign(handler, { [STREAMS]: true }),
  HttpResponseStream: {
    from(stream, head) {
      report({ head });
      return stream;
    },
  },
};

const [file, name] = process.env._HANDLER.split('.');
const before = process.cpuUsage();
const handler = (await import(pathToFileURL(`${file}.js`)))[name];
const { user, system } = process.cpuUsage(before);
report({ result: { loadCpuMs: (user + system) / 1000 } });

function responseStream() {
  return new Writable({
    write: (chunk, _encoding, written) => report({ chunk: chunk.toString('base64') }, written),
  });
}

process.on('message', async ({ event, deadline, awsRequestId }) => {
  const context = {
    awsRequestId,
    functionName: process.env.AWS_LAMBDA_FUNCTION_NAME,
    getRemainingTimeInMillis: () => deadline - Date.now(),
  };
  let outcome;
  try {
    outcome = {
      result: await (handler[STREAMS] ? handler(event, responseStream(), context) : handler(event, context)),
    };
  } catch (error) {
    console.error(error);
    outcome = { error: String(error) };
  }
  report({ ...outcome, peakKb: process.resourceUsage().maxRSS });
});
process.on('disconnect', () => process.exit());
