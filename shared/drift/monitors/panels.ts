import { createReadStream } from 'node:fs';
import { z } from 'zod';
import type { Config } from '../../config/schema.js';
import type { AuditInput } from '../../engine/audit-kind.js';
import { auditFolder } from '../../engine/audit-store.js';
import type { Engine } from '../../engine/engine.js';
import { withInput } from '../../engine/input.js';
import type { Submission } from '../../engine/submit.js';
import type { ModelCatalog } from '../../models/model.js';
import { Collection } from '../../runtime/ports/collection.js';
import type { Runtime } from '../../runtime/ports/runtime.js';
import { randomIndex, seededRandom } from '../../stats/random.js';
import { InputError, TooLargeError } from '../../support/errors.js';
import { sha256 } from '../../support/hash.js';
import { indexKey } from '../../support/ids.js';
import { range, required } from '../../support/iterate.js';
import { parseInput } from '../../support/parse-input.js';
import { counted, whole } from '../../support/wording.js';
import type { Monitor, Panel } from './monitor.js';
import { asDraw, type Row } from '../../audits/common/observation.js';
import { watchableOf, type Test } from './read-audit.js';
import type { KindDefinition } from '../../audits/common/definition.js';

/** A panel is read during the request that creates its monitor. */
const MAX_PANEL_ITEMS = 10_000;

const rowSchema = z.looseObject({ id: z.string() });

export interface Services {
  readonly engine: Engine<KindDefinition>;
  readonly runtime: Runtime;
  readonly config: Config;
  readonly models: ModelCatalog;
}

/** What one audit of a panel takes, beside the model. */
export interface Sample extends Pick<Submission, 'input'> {
  readonly options: Test['options'];
}

/** It lies among audits' files, which is where the function that reads uploads may look. */
const archiveKey = (id: string): string => `${auditFolder(`panel-${id}`)}images.zip`;

/** The frozen inputs of monitors: rows in the record store, or a file as it came. */
export class Panels {
  constructor(private readonly services: Services) {}

  /** Checks the input as an audit would, calls no model, and keeps it under `id`. */
  freeze(id: string, test: Test & { model: string }, input: Submission['input']): Promise<Panel> {
    return withInput(this.services.runtime, input, (opened) => this.keep(id, test, opened));
  }

  /** An audit that takes each item of the input this many times. */
  async repeated(
    test: Test & { model: string },
    input: Submission['input'],
    repeats: number,
  ): Promise<Sample> {
    const { panel: form, once, fixed, unit } = await watchableOf(this.services.engine, test.kind);
    if ('repeats' in once) return { input, options: { ...test.options, ...fixed, repeats } };
    if (repeats === 1) return { input, options: { ...test.options, ...fixed } };
    if (!('rowOf' in form))
      throw new InputError(
        'repeats: an image is one piece of evidence, however often it is shown. Add images.',
      );
    const { items } = await withInput(this.services.runtime, input, (opened) => this.read(test, opened));
    const rows = items.flatMap((item) => form.rowOf(item) ?? []);
    if (rows.length < items.length)
      throw new InputError(
        `repeats: ${counted(items.length - rows.length, unit)} cannot be used. An audit of the file says why.`,
      );
    if (rows.length * repeats > MAX_PANEL_ITEMS)
      throw new TooLargeError(`repeats: that makes over ${counted(MAX_PANEL_ITEMS, unit)}. Ask for fewer.`);
    return this.sampleOf(
      test,
      range(0, repeats).flatMap(() => rows),
    );
  }

  /** Draws with replacement, so that each value is independent of the others. */
  async draw(monitor: Monitor, size: number, seed: string): Promise<Sample> {
    const panel = required(monitor.panel ?? undefined, 'A panel');
    const { panel: form } = await watchableOf(this.services.engine, monitor.kind);
    if ('draw' in form) {
      const options = {
        ...monitor.options,
        ...form.draw(Math.ceil(size / panel.size), sha256(seed)),
      };
      return {
        options,
        input: { type: 'upload', blobKey: archiveKey(monitor.id), name: panel.label, isBorrowed: true },
      };
    }
    const random = seededRandom(seed, 'draw');
    const drawn = range(0, size).map(() => indexKey(randomIndex(panel.size, random)));
    const keys = [...new Set(drawn)];
    const stored = await this.rows(monitor.id).getMany(keys);
    const byKey = new Map(keys.map((key, place) => [key, stored[place]]));
    return this.sampleOf(
      monitor,
      drawn.map((key) => required(byKey.get(key), 'A row of the panel')),
    );
  }

  /** An audit of exactly these rows, which may repeat. */
  async sampleOf({ kind, options }: Test, rows: readonly Row[]): Promise<Sample> {
    const { once, fixed } = await watchableOf(this.services.engine, kind);
    // The rows no longer have the file's columns or encoding.
    const { column, encoding, decided, ...kept } = options;
    return { options: { ...kept, ...once, ...fixed }, input: { type: 'rows', rows: rows.map(asDraw) } };
  }

  async remove(id: string): Promise<void> {
    await Promise.all([this.rows(id).clear(), this.services.runtime.blobs.delete(archiveKey(id))]);
  }

  private async keep(id: string, test: Test & { model: string }, input: AuditInput): Promise<Panel> {
    const { panel: form, unit } = await watchableOf(this.services.engine, test.kind);
    const { items, spec } = await this.read(test, input);
    const label = input.type === 'path' ? input.name : 'a request';
    if ('rowOf' in form) {
      const rows = items.flatMap((item) => form.rowOf(item) ?? []);
      await this.rows(id).putMany(rows.map((row, index) => [indexKey(index), row]));
      return { label, unit, size: rows.length, rejected: items.length - rows.length };
    }
    if (input.type === 'path')
      await this.services.runtime.blobs.put(archiveKey(id), createReadStream(input.path));
    return { label, unit, ...form.measure(spec, items) };
  }

  private async read(
    test: Test & { model: string },
    input: AuditInput,
  ): Promise<{ items: unknown[]; spec: unknown }> {
    const { engine, config, models, runtime } = this.services;
    const [kind, { once }] = await Promise.all([engine.kind(test.kind), watchableOf(engine, test.kind)]);
    const options = parseInput(
      kind.schemas.options,
      { ...test.options, ...once, model: test.model },
      'options',
    );
    const items: unknown[] = [];
    const discard = (name: string): Promise<string> => Promise.resolve(name);
    const spec = await kind.prepare(options, input, {
      config,
      models,
      records: runtime.records,
      keep: discard,
      keepFile: discard,
      add(item) {
        if (items.push(item) <= MAX_PANEL_ITEMS) return Promise.resolve();
        throw new TooLargeError(
          `A panel holds at most ${whole(MAX_PANEL_ITEMS)} rows. Give a sample of the file.`,
        );
      },
    });
    return { items, spec };
  }

  private rows(id: string): Collection<Row> {
    return new Collection<Row>(this.services.runtime.records, `monitor/${id}/panel`, rowSchema);
  }
}
