import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { path } from '../../api/client';
import { download } from '../../api/files';
import type { Audit } from '../../api/types';
import { useRole } from '../../api/me';
import { DialogForm } from '../../ui/dialog';
import { Select, type Choice } from '../../ui/fields';
import type { Values } from '../../ui/form';

const REPORTS: Choice[] = [
  ['html', 'Report to read or print (HTML)'],
  ['csv', 'Spreadsheet (CSV)'],
  ['json', 'Every figure (JSON)'],
];

export function Downloads({ audit: { id } }: { audit: Audit }): ReactNode {
  const choices: Choice[] = useRole('compliance') ? [...REPORTS, ['zip', 'Signed evidence (zip)']] : REPORTS;
  function save({ format = '' }: Values): Promise<void> {
    const from =
      format === 'zip'
        ? path`/v1/evidence/archive?auditId=${id}`
        : path`/v1/audits/${id}/report?format=${format}&signOffs=true`;
    return download(from, `evenhand-${id}.${format}`);
  }
  return (
    <DialogForm icon={Download} label="Export" title="Export this audit" submit="Download" onSubmit={save}>
      <Select label="Format" name="format" choices={choices} />
    </DialogForm>
  );
}
