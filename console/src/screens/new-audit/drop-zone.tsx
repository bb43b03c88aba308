import { FileCheck2, Upload } from 'lucide-react';
import { useRef, useState, type ChangeEvent, type ReactNode } from 'react';
import { upload } from '../../api/files';
import { useAction } from '../../api/queries';
import { whole } from '../../format';
import { Button } from '../../ui/button';
import { Problem, Progress } from '../../ui/states';
import { chosenFile } from './batch';

export interface Uploaded {
  readonly id: string;
  readonly name: string;
  readonly bytes: number;
}

interface DropZoneProps {
  readonly hint: string;
  readonly takesFolder: boolean;
  readonly uploaded: Uploaded | undefined;
  readonly onChange: (uploaded: Uploaded | undefined) => void;
}

export function DropZone({ hint, takesFolder, uploaded, onChange }: DropZoneProps): ReactNode {
  const [isOver, setOver] = useState(false);
  const [share, setShare] = useState(0);
  const [filePicker, folderPicker] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const send = useAction(async (choosing: Promise<File>) => {
    setShare(0);
    onChange(undefined);
    const file = await choosing;
    onChange({ id: await upload(file, setShare), name: file.name, bytes: file.size });
  });
  function pick({ target }: ChangeEvent<HTMLInputElement>): void {
    if (target.files?.length) send.mutate(chosenFile([...target.files]));
    // Otherwise a file that was mended could not be chosen again.
    target.value = '';
  }
  const Icon = uploaded ? FileCheck2 : Upload;
  return (
    <>
      <div
        className={`flex flex-wrap items-center gap-4 rounded-lg border border-dashed px-5 ${uploaded ? 'py-3' : 'py-8'} ${isOver ? 'border-accent bg-accent-wash' : 'border-edge'}`}
        onDragOver={(event) => {
          event.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setOver(false);
          const { files, items } = event.dataTransfer;
          if (!send.isPending) send.mutate(chosenFile([...files], items[0]?.webkitGetAsEntry()));
        }}
      >
        <Icon aria-hidden size={40} className="bg-accent-wash text-accent shrink-0 rounded-full p-2.5" />
        <div className="min-w-0 flex-1 basis-40">
          <p className="font-medium">
            {uploaded?.name ?? `Drop a ${takesFolder ? 'folder or a zip' : 'file'} here`}
          </p>
          <p className="text-soft text-xs">
            {uploaded ? `${whole(Math.ceil(uploaded.bytes / 1024))} KB` : hint}
          </p>
        </div>
        <Button disabled={send.isPending} onClick={() => filePicker.current?.click()}>
          {uploaded ? 'Replace' : 'Choose a file'}
        </Button>
        {takesFolder && (
          <Button disabled={send.isPending} onClick={() => folderPicker.current?.click()}>
            Choose a folder
          </Button>
        )}
        <input ref={filePicker} hidden type="file" onChange={pick} />
        {takesFolder && (
          <input ref={folderPicker} hidden type="file" onChange={pick} {...{ webkitdirectory: '' }} />
        )}
      </div>
      {send.isPending && <Progress label="Upload progress" share={share} />}
      <Problem error={send.error} />
    </>
  );
}
