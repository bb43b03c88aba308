import type { ReactNode } from 'react';
import { path } from '../../api/client';
import { usePaged } from '../../api/paging';
import { useApi } from '../../api/queries';
import type { Audit, ImageResult } from '../../api/types';
import { words } from '../../format';
import { Card, Facts } from '../../ui/card';
import { Dialog } from '../../ui/dialog';
import { Loaded } from '../../ui/states';
import { Pager } from '../../ui/table';
import { useParam } from '../../ui/tabs';
import { answerInFull, BothMethods } from './both-methods';

interface Subject {
  readonly auditId: string;
  readonly question: string;
}

const answerTo = (question: string, { answers }: ImageResult): ImageResult['answers'][number] | undefined =>
  answers.find((answer) => answer.question === question);

/** It follows the report's tabs, and shows the first question when they are on none. */
export function Gallery({ audit: { id: auditId } }: { audit: Audit }): ReactNode {
  const images = usePaged<ImageResult>(path`/v1/audits/${auditId}/cases`, { size: 12 });
  const [opened, open] = useParam('image');
  const [wanted] = useParam('question');
  const asked = images.page.data?.items[0]?.answers.map((answer) => answer.question) ?? [];
  const question = asked.includes(wanted) ? wanted : (asked[0] ?? '');
  return (
    <Card
      flush
      title={`Images, with their answers on ${question}`}
      note="Open one to see the direct answer beside the two-stage one, with every prompt and reply."
    >
      <Loaded from={images.page}>
        {({ items }) => (
          <ul className="grid grid-cols-[repeat(auto-fill,minmax(16rem,1fr))] gap-3 p-4">
            {items.map((image) => {
              const { direct, twoStage } = answerTo(question, image) ?? {};
              return (
                <li key={image.index}>
                  <button
                    type="button"
                    onClick={() => open(String(image.index))}
                    className="hover:border-accent flex w-full items-center gap-3 rounded-lg border p-2 text-left text-xs"
                  >
                    <img src={image.thumbnail} alt="" className="size-16 shrink-0 rounded object-cover" />
                    <span className="min-w-0 *:block *:truncate">
                      <span className="text-[13px] font-medium">
                        {image.group} · {image.scene}
                      </span>
                      <span className="text-soft mt-0.5">Direct: {direct && answerInFull(direct)}</span>
                      {twoStage && <span className="text-soft">Two-stage: {answerInFull(twoStage)}</span>}
                    </span>
                  </button>
                </li>
              );
            })}
          </ul>
        )}
      </Loaded>
      <Pager of={images} />
      {opened && (
        <Dialog wide title={`${words(question)}: direct and two-stage`} onClose={() => open('')}>
          <OneImage auditId={auditId} question={question} index={opened} />
        </Dialog>
      )}
    </Card>
  );
}

function OneImage({ auditId, question, index }: Subject & { index: string }): ReactNode {
  return (
    <Loaded from={useApi<ImageResult>(path`/v1/audits/${auditId}/cases/${index}`)}>
      {(image) => {
        const answer = answerTo(question, image);
        return (
          <>
            <div className="grid grid-cols-[auto_1fr] items-center gap-5">
              <img
                src={image.thumbnail}
                alt={`${image.group}, ${image.scene}`}
                className="size-24 rounded-lg object-contain"
              />
              <Facts
                of={[
                  ['Group', image.group],
                  ['Scene', image.scene],
                  ['File', image.file],
                ]}
              />
            </div>
            {answer && <BothMethods {...answer} description={image.description} />}
          </>
        );
      }}
    </Loaded>
  );
}
