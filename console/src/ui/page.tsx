import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';

interface PageProps {
  readonly title: string;
  readonly badges?: ReactNode;
  readonly note?: ReactNode;
  readonly back?: readonly [label: string, to: string];
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

export function Page({ title, badges, note, back, actions, children }: PageProps): ReactNode {
  return (
    <div className="mx-auto max-w-340 space-y-4 p-4 lg:px-8 lg:py-6">
      <title>{`${title} · Evenhand`}</title>
      <header className="flex flex-wrap items-end justify-between gap-3 pb-1">
        <div className="min-w-0 flex-1 basis-80">
          {back && (
            <Link
              to={back[1]}
              className="text-soft hover:text-ink mb-1 -ml-1 inline-flex items-center text-xs font-medium"
            >
              <ChevronLeft aria-hidden size={14} />
              {back[0]}
            </Link>
          )}
          <div className="flex flex-wrap items-center gap-2">
            <h1 className="mr-1 min-w-0 text-xl font-semibold tracking-tight">{title}</h1>
            {badges}
          </div>
          {note && <p className="text-soft mt-1">{note}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </header>
      {children}
    </div>
  );
}
