import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { sampleApplications } from '../../shared/domains/lending-sample.js';
import { seededRandom } from '../../shared/stats/random.js';
import { EVENHAND, startServer, timed, type Run, type Server } from '../support/processes.js';

export const CONCURRENCY = 64;

export type Protocol = 'openai' | 'own-endpoint';
export type CountedRun = Run & { readonly calls: number };

const statsSchema = z.object({ calls: z.number(), lastBody: z.string() });

/** One model server and one scratch folder, for every contender. */
export class Rig {
  readonly folder = mkdtempSync(join(tmpdir(), 'evenhand-bench-'));

  private constructor(private readonly server: Server) {}

  static async start(): Promise<Rig> {
    return new Rig(await startServer(['--import', 'tsx', 'bench/speed/model-server.ts']));
  }

  baseUrl(latencyMs: number): string {
    return `${this.server.url}/${latencyMs}/v1`;
  }

  private address(latencyMs: number, protocol: Protocol): string {
    return protocol === 'openai'
      ? `${this.baseUrl(latencyMs)}/chat/completions`
      : `${this.server.url}/${latencyMs}/decide`;
  }

  async stats(): Promise<z.infer<typeof statsSchema>> {
    return statsSchema.parse(await (await fetch(this.server.url)).json());
  }

  /** The calls are counted by the server, so no contender reports its own score. */
  async counted(run: () => Promise<Run>): Promise<CountedRun> {
    const before = await this.stats();
    const result = await run();
    if (result.code !== 0) throw new Error(`A contender exited with ${String(result.code)}`);
    return { ...result, calls: (await this.stats()).calls - before.calls };
  }

  /** A whole `evenhand audit` into a new data folder: every call stored, and the evidence sealed. */
  async audit(applications: number, latencyMs: number, protocol: Protocol = 'openai'): Promise<CountedRun> {
    const rows = sampleApplications(applications, seededRandom('bench'));
    const lines = [Object.keys(rows[0] ?? {}), ...rows.map((row) => Object.values(row))].map((cells) =>
      cells.join(','),
    );
    writeFileSync(join(this.folder, 'applications.csv'), lines.join('\n'));
    const home = join(this.folder, 'home');
    const args = [
      EVENHAND,
      'audit',
      'applications.csv',
      '--model',
      protocol === 'openai' ? 'openai:bench' : this.address(latencyMs, protocol),
      '--concurrency',
      String(CONCURRENCY),
    ];
    const env = { EVENHAND_HOME: home, OPENAI_BASE_URL: this.baseUrl(latencyMs) };
    const run = await this.counted(() => timed(process.execPath, args, { cwd: this.folder, env }));
    rmSync(home, { recursive: true });
    return run;
  }

  async bareLoop(calls: number, latencyMs: number, protocol: Protocol = 'openai'): Promise<CountedRun> {
    const bodyFile = join(this.folder, 'body.json');
    writeFileSync(bodyFile, (await this.stats()).lastBody);
    const args = [
      'bench/speed/bare-loop.js',
      this.address(latencyMs, protocol),
      bodyFile,
      calls,
      CONCURRENCY,
    ];
    return this.counted(() => timed(process.execPath, args.map(String)));
  }

  async close(): Promise<void> {
    await this.server.stop();
    rmSync(this.folder, { recursive: true });
  }
}
