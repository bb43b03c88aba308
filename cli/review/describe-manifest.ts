import type { Manifest } from '../../shared/evidence/manifest.js';
import { counted, whole } from '../../shared/support/wording.js';

const LOGS_SHOWN = 10;

export function describeManifest({ logs, leftOut, exportedAt, key }: Manifest): string[] {
  const absent = (cause: string, meaning: string): string[] => {
    const ids = leftOut.filter((audit) => audit.cause === cause).map(({ id }) => id);
    if (ids.length === 0) return [];
    const more = ids.length > LOGS_SHOWN ? ', and more that the manifest names' : '';
    return [
      `Left out: ${counted(ids.length, 'audit')} ${meaning}: ${ids.slice(0, LOGS_SHOWN).join(', ')}${more}.`,
    ];
  };
  return [
    ...logs
      .slice(0, LOGS_SHOWN)
      .map(({ id, entries, head }) => `  ${id}: ${counted(entries, 'entry', 'entries')}, head ${head}`),
    ...(logs.length > LOGS_SHOWN ? [`  and ${whole(logs.length - LOGS_SHOWN)} more`] : []),
    ...absent('not-ended', 'that had not ended'),
    ...absent('purged', 'that had been purged'),
    `It holds what had happened by ${exportedAt}, and is signed with key ${key}.`,
  ];
}
