import { X } from 'lucide-react';
import { useEffect, useId, useRef, useState, type ComponentProps, type ReactNode } from 'react';
import { useAction } from '../api/queries';
import { Button } from './button';
import { Form, type Values } from './form';

interface DialogProps {
  readonly title: string;
  readonly wide?: boolean;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** Open for as long as it is rendered. It holds the focus, and gives it back on closing. */
export function Dialog({ title, wide, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={onClose}
      className={`bg-card text-ink backdrop:bg-rail/60 m-auto w-[calc(100%-2rem)] rounded-xl border text-left text-sm whitespace-normal shadow-xl ${wide ? 'max-w-5xl' : 'max-w-lg'}`}
    >
      <div className="flex items-center justify-between gap-4 border-b py-3 pr-3 pl-5">
        <h2 id={titleId} className="min-w-0 text-base font-semibold">
          {title}
        </h2>
        <Button small look="quiet" icon={X} aria-label="Close" onClick={() => dialog.current?.close()} />
      </div>
      <div className="space-y-4 p-5">{children}</div>
    </dialog>
  );
}

interface DialogFormProps extends Pick<ComponentProps<typeof Button>, 'look' | 'small' | 'icon'> {
  /** On the button that opens it. */
  readonly label: string;
  readonly title?: string;
  readonly wide?: boolean;
  readonly submit: string;
  readonly onSubmit: (values: Values) => Promise<unknown>;
  readonly children: ReactNode;
}

/** A button that asks for a few fields, or only for confirmation, before it acts. */
export function DialogForm({
  label,
  title = label,
  wide,
  submit,
  onSubmit,
  children,
  ...look
}: DialogFormProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const action = useAction(async (values: Values) => {
    await onSubmit(values);
    setOpen(false);
  });
  const open = (): void => {
    action.reset();
    setOpen(true);
  };
  return (
    <>
      <Button {...look} onClick={open}>
        {label}
      </Button>
      {isOpen && (
        <Dialog title={title} wide={wide} onClose={() => setOpen(false)}>
          <Form action={action} submit={submit}>
            {children}
          </Form>
        </Dialog>
      )}
    </>
  );
}
