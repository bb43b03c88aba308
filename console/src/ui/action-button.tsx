import { Check, Copy, Download, Link2 } from 'lucide-react';
import { useEffect, type ComponentProps, type ReactNode } from 'react';
import { download } from '../api/files';
import { useAction } from '../api/queries';
import { Button } from './button';
import { Dialog } from './dialog';
import { Problem } from './states';

const SHOW_DONE_MS = 2000;

interface ActionButtonProps extends ComponentProps<typeof Button> {
  readonly act: () => Promise<unknown>;
  /** Shown for a moment, where nothing else would tell that it worked. */
  readonly done?: string;
}

/** Acts at once, and says why if it is refused. */
export function ActionButton({ act, done, icon, children, ...rest }: ActionButtonProps): ReactNode {
  const { mutate, reset, isPending, isSuccess, error } = useAction(act);
  const saysDone = isSuccess && done !== undefined;
  useEffect(() => {
    const timer = saysDone ? setTimeout(reset, SHOW_DONE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [saysDone, reset]);
  return (
    <>
      <Button {...rest} icon={saysDone ? Check : icon} busy={isPending} onClick={() => mutate()}>
        {saysDone ? done : children}
      </Button>
      {error && (
        <Dialog title="That did not work" onClose={reset}>
          <Problem error={error} />
        </Dialog>
      )}
    </>
  );
}

export function DownloadButton({
  from,
  name,
  ...rest
}: ComponentProps<typeof Button> & { from: string; name: string }): ReactNode {
  return <ActionButton icon={Download} {...rest} act={() => download(from, name)} />;
}

async function copy(text: string): Promise<void> {
  if (!isSecureContext)
    throw new Error(`This browser allows copying only over HTTPS. Copy it from here: ${text}`);
  await navigator.clipboard.writeText(text);
}

export function CopyButton({ text }: { text: string }): ReactNode {
  return (
    <ActionButton icon={Copy} done="Copied" act={() => copy(text)}>
      Copy
    </ActionButton>
  );
}

export function CopyLink({ small }: { small?: boolean }): ReactNode {
  return (
    <ActionButton small={small} icon={Link2} done="Copied" act={() => copy(location.href)}>
      Copy link
    </ActionButton>
  );
}
