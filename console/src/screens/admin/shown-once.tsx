import type { ReactNode } from 'react';
import { CopyButton } from '../../ui/action-button';
import { Dialog } from '../../ui/dialog';

export function ShownOnce({
  title,
  secret,
  onClose,
  children,
}: {
  title: string;
  secret: string;
  onClose: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{children} It is not stored, and cannot be shown again.</p>
      <code className="verbatim block select-all">{secret}</code>
      <CopyButton text={secret} />
    </Dialog>
  );
}
