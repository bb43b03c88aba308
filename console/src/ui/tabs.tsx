import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';

/** A choice that lives in the address, so that a shared link opens on the same view. */
export function useParam(name: string, fallback = ''): [string, (value: string) => void] {
  const [params, setParams] = useSearchParams();
  const set = (value: string): void => {
    const next = new URLSearchParams(params);
    if (value === fallback) next.delete(name);
    else next.set(name, value);
    setParams(next, { replace: true, preventScrollReset: true });
  };
  return [params.get(name) ?? fallback, set];
}

interface TabsProps {
  readonly label: string;
  readonly tabs: readonly (readonly [value: string, label: ReactNode])[];
  readonly current: string;
  readonly onChange: (value: string) => void;
}

export function Tabs({ label, tabs, current, onChange }: TabsProps): ReactNode {
  return (
    <div role="group" aria-label={label} className="flex flex-wrap gap-x-5 border-b">
      {tabs.map(([value, text]) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === current}
          onClick={() => onChange(value)}
          className="text-soft hover:text-ink aria-pressed:border-accent aria-pressed:text-ink -mb-px flex h-10 items-center gap-1.5 border-b-2 border-transparent font-medium"
        >
          {text}
        </button>
      ))}
    </div>
  );
}

/** Tabs with their contents. `false` leaves one out. */
export function Views({
  label,
  views,
}: {
  label: string;
  views: readonly (readonly [value: string, label: string, content: ReactNode] | false)[];
}): ReactNode {
  const shown = views.filter((view) => view !== false);
  const [wanted, choose] = useParam('view', shown[0]?.[0]);
  const [current = '', , content] = shown.find(([value]) => value === wanted) ?? shown[0] ?? [];
  return (
    <>
      {shown.length > 1 && (
        <Tabs
          label={label}
          tabs={shown.map(([value, text]) => [value, text])}
          current={current}
          onChange={choose}
        />
      )}
      <div key={current} className="space-y-4">
        {content}
      </div>
    </>
  );
}
