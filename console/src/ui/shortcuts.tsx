import { useEffect, type ReactNode } from 'react';

const TYPING = 'textarea, select, input:not([type=radio], [type=checkbox])';

/** Single keys, which are ignored while someone types or a dialog is open. */
export function useShortcuts(actions: Readonly<Partial<Record<string, () => void>>>): void {
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      const isTyping = target instanceof HTMLElement && target.matches(TYPING);
      if (ctrlKey || metaKey || altKey || document.querySelector('dialog[open]')) return;
      if (isTyping && key === 'Escape') target.blur();
      if (isTyping || !actions[key]) return;
      event.preventDefault();
      actions[key]();
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}

export function KeyHints({
  of: hints,
}: {
  of: readonly (readonly [key: string, does: string])[];
}): ReactNode {
  return (
    <p className="text-soft flex flex-wrap gap-x-4 gap-y-1.5 text-xs pointer-coarse:hidden">
      {hints.map(([key, does]) => (
        <span key={key}>
          <kbd className="bg-card mr-1 rounded border border-b-2 px-1.5 font-sans font-medium">{key}</kbd>
          {does}
        </span>
      ))}
    </p>
  );
}
