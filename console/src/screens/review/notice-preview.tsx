import type { ReactNode } from 'react';
import { post } from '../../api/client';
import { save } from '../../api/files';
import { useAction } from '../../api/queries';
import type { MadeNotice } from '../../api/types';
import { Button } from '../../ui/button';
import { Bullets } from '../../ui/card';
import { Dialog } from '../../ui/dialog';
import { Callout, Problem } from '../../ui/states';

export interface Preview {
  /** The very request that made it, so that what is issued is what was read. */
  readonly request: object;
  readonly made: MadeNotice;
}

function saveNotice({ document, caseId, format, revision }: MadeNotice): void {
  const bytes = Uint8Array.from(atob(document), (character) => character.charCodeAt(0));
  save(new Blob([bytes]), `notice-${caseId}${revision === null ? '-preview' : ''}.${format}`);
}

function Letter({ of: notice }: { of: NonNullable<MadeNotice['notice']> }): ReactNode {
  return (
    <div
      role="group"
      aria-label="The notice"
      tabIndex={0}
      className="max-h-[60dvh] space-y-3 overflow-y-auto rounded-md border p-5 leading-relaxed whitespace-pre-line"
    >
      <p>{notice.creditor.join('\n')}</p>
      <h3 className="text-base font-semibold">{notice.title}</h3>
      <div className="grid gap-3 sm:grid-cols-2">
        <p className="font-medium">{notice.applicant.join('\n')}</p>
        <p>{notice.details.map(({ label, value }) => `${label}: ${value}`).join('\n')}</p>
      </div>
      {notice.sections.map(({ heading, blocks }) => (
        <div key={heading} className="space-y-1">
          <h4 className="font-semibold">{heading}</h4>
          {blocks.map(({ style, lines }, position) => (
            <p key={position} className={style === 'paragraphs' ? '' : 'pl-5'}>
              {lines.map((line, index) => (style === 'numbered' ? `${index + 1}. ${line}` : line)).join('\n')}
            </p>
          ))}
        </div>
      ))}
    </div>
  );
}

interface Props {
  readonly preview: Preview;
  readonly address: string;
  readonly onClose: () => void;
  readonly onIssued: () => void;
}

/** The only way to issue one. It is no form, so that Enter cannot. */
export function NoticePreview({ preview: { request, made }, address, onClose, onIssued }: Props): ReactNode {
  const issue = useAction(async () => {
    saveNotice(await post<MadeNotice>(`${address}/notices`, request));
    onIssued();
  });
  return (
    <Dialog title="Read the notice before you issue it" wide onClose={onClose}>
      {made.warnings.length > 0 && (
        <Callout tone="warn">
          <Bullets of={made.warnings} />
        </Callout>
      )}
      {made.notice && <Letter of={made.notice} />}
      <Problem error={issue.error} />
      <div className="flex flex-wrap justify-end gap-2">
        <Button onClick={onClose}>Go back</Button>
        <Button onClick={() => saveNotice(made)}>Download the preview</Button>
        <Button look="primary" busy={issue.isPending} onClick={() => issue.mutate()}>
          Issue the notice
        </Button>
      </div>
    </Dialog>
  );
}
