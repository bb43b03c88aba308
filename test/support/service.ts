import { afterEach } from '@jest/globals';
import { configSchema, type ConfigDefinition } from '../../shared/config/schema.js';
import { LocalService, type LocalServiceOptions } from '../../shared/service/local-service.js';
import { collect } from '../../shared/support/iterate.js';
import { tempFolder } from './temp.js';

const open: LocalService[] = [];

afterEach(async () => {
  for (const service of open.splice(0)) await service.close();
});

/** The whole product on a real SQLite store in a new folder, closed when the test ends. */
export function testService(config: ConfigDefinition = {}, options: Partial<LocalServiceOptions> = {}) {
  const logged: object[] = [];
  const record = (message: string, fields?: object) => void logged.push({ message, ...fields });
  const service = new LocalService({
    home: tempFolder(),
    env: {},
    config: configSchema.parse(config),
    log: { info: record, error: record },
    ...options,
  });
  open.push(service);
  return Object.assign(service, { logged });
}

/** An audit's report as `--json` prints it. */
export async function reportOf(service: Pick<LocalService, 'report'>, id: string): Promise<any> {
  const source = await service.report(id);
  const listed = source.resultsField && { [source.resultsField]: await collect(source.results()) };
  return JSON.parse(JSON.stringify({ ...source.head, ...listed }));
}

/** Submits an audit of `input` (rows, or a path), waits for it, and returns its report. */
export async function audited(
  service: LocalService,
  kind: string,
  options: object,
  input: unknown[] | string,
  extra = {},
) {
  const { id } = await service.engine.submit({
    kind,
    options,
    input:
      typeof input === 'string' ? { type: 'path', path: input, name: input } : { type: 'rows', rows: input },
    owner: 'test',
    seed: 'test',
    ...extra,
  });
  await service.finish(id);
  return reportOf(service, id);
}
