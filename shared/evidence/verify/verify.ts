import type { KeyObject } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import type { AuditKinds } from '../../engine/audit-kind.js';
import { codeOf, InputError, messageOf } from '../../support/errors.js';
import { packageVersion } from '../../support/package-files.js';
import { formerKeyOf } from '../handover.js';
import { COMMON_LOGS } from '../evidence.js';
import { logPath, MANIFEST, type Manifest } from '../manifest.js';
import { fingerprintOf } from '../signatures.js';
import { checkLog } from './check-log.js';
import { checkManifest, SIGNED_FILES, type Problem } from './check-manifest.js';
import { recompute, type Difference, type SealedAudit } from './recompute.js';

export interface VerifyOptions {
  readonly kinds: AuditKinds;
  /** The keys that may have signed. With none, the export's own key is taken on trust. */
  readonly publicKeys?: readonly KeyObject[];
  /** Hashes of entries, noted earlier, that the export must hold. */
  readonly includes?: readonly string[];
}

/**
 * Whether an export is as it was signed.
 *
 * @example
 * const { verdict, problems }: Verification = await evenhand.verify('evidence');
 */
export interface Verification {
  /** `inconclusive`: nothing was altered, but this version of Evenhand cannot compute the same verdicts. */
  readonly verdict: 'intact' | 'altered' | 'inconclusive';
  readonly problems: Problem[];
  /** Whether every verdict was computed again from the raw replies. A redacted export has no replies. */
  readonly recomputed: boolean;
  readonly resultsRecomputed: number;
  /** Whether the signing key was checked against one that the caller gave. */
  readonly keyChecked: boolean;
  /** Absent unless its signature holds. */
  readonly manifest?: Manifest;
}

/** Checks an exported folder. It needs no model, no store and no configuration. */
export async function verifyExport(folder: string, options: VerifyOptions): Promise<Verification> {
  const { kinds, publicKeys = [], includes = [] } = options;
  const unclaimed = await filesIn(folder);
  const missing = SIGNED_FILES.filter((file) => !unclaimed.delete(file));
  if (
    missing.length === SIGNED_FILES.length &&
    ![...unclaimed].some((file) => /^\w+\/log\.jsonl$/.test(file))
  ) {
    throw new InputError(`${folder} is not an export: it has no ${MANIFEST}.`);
  }
  const unchecked = { recomputed: false, resultsRecomputed: 0, keyChecked: publicKeys.length > 0 };
  if (missing.length > 0) {
    return {
      verdict: 'altered',
      problems: missing.map((file) => ({ file, problem: 'is missing' })),
      ...unchecked,
    };
  }
  const manifest = await checkManifest(folder, publicKeys);
  if ('problem' in manifest) return { verdict: 'altered', problems: [manifest], ...unchecked };

  const { redacted } = manifest;
  const formerKeys = manifest.handovers?.map(formerKeyOf) ?? [];
  const keys = new Set([manifest.key, ...[...formerKeys, ...publicKeys].map(fingerprintOf)]);
  const unseen = new Set(includes);
  const found = { altered: [] as Problem[], doubts: [] as Problem[], results: 0 };
  for (const { id, ...end } of manifest.logs) {
    const { problems, sealed } = await checkLog(folder, { id, end, redacted, keys }, unclaimed, ({ hash }) =>
      unseen.delete(hash),
    );
    const file = logPath(id);
    if (problems.length > 0 || COMMON_LOGS.includes(id)) found.altered = found.altered.concat(problems);
    else if (!sealed) found.altered.push({ file, problem: 'lacks its audit or its outcome' });
    else if (!redacted) {
      const { results, isSameVersion, differences } = await checkVerdicts(sealed, kinds);
      found.results += results;
      for (const problem of differences)
        (isSameVersion ? found.altered : found.doubts).push({ file, problem });
    }
  }
  for (const file of unclaimed) found.altered.push({ file, problem: 'was added' });
  for (const hash of unseen)
    found.altered.push({ file: MANIFEST, problem: `lists no log that holds the entry ${hash}` });

  const problems = [...found.altered, ...found.doubts];
  return {
    verdict: found.altered.length > 0 ? 'altered' : problems.length > 0 ? 'inconclusive' : 'intact',
    problems,
    ...unchecked,
    recomputed: !redacted && problems.length === 0,
    resultsRecomputed: found.results,
    manifest,
  };
}

/** Another version may word a result differently, or add to it, so only its verdicts must be the same. */
async function checkVerdicts(
  sealed: SealedAudit,
  kinds: AuditKinds,
): Promise<{ results: number; isSameVersion: boolean; differences: string[] }> {
  const sealedBy = String(sealed.audit.facts.evenhand);
  const isSameVersion = sealedBy === packageVersion();
  const advice = isSameVersion ? '' : `. Evenhand ${sealedBy} sealed it: verify it with that version`;
  const state = ({ entry, recorded, computed }: Difference): string =>
    recorded === computed
      ? `${entry} records figures that its replies do not give`
      : `${entry} records ${recorded ?? 'no verdict'}, but its replies give ${computed ?? 'none'}${advice}`;
  try {
    const { results, differences } = await recompute(sealed, kinds);
    const counted = differences.filter(({ recorded, computed }) => isSameVersion || recorded !== computed);
    return { results, isSameVersion, differences: counted.map(state) };
  } catch (error) {
    return {
      results: 0,
      isSameVersion,
      differences: [`cannot be computed again: ${messageOf(error)}${advice}`],
    };
  }
}

/** A link counts as a file of another name, so that it can stand in for none. */
async function filesIn(folder: string): Promise<Set<string>> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true }).catch((error: unknown) => {
    const causes: Record<string, string> = {
      ENOENT: 'there is no such folder',
      ENOTDIR: 'it is not a folder',
    };
    throw new InputError(`Cannot verify ${folder}: ${causes[codeOf(error) ?? ''] ?? messageOf(error)}.`);
  });
  const paths = entries
    .filter((entry) => !entry.isDirectory())
    .map(
      (entry) =>
        relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/') +
        (entry.isFile() ? '' : ' (a link)'),
    );
  return new Set(paths.sort());
}
