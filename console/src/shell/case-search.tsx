import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { withQuery } from '../api/client';
import { valuesOf } from '../ui/form';

/** Where the rail has room only for icons, it is a link to the page that has the same box. */
export function CaseSearch(): ReactNode {
  const navigate = useNavigate();
  return (
    <form
      role="search"
      className="bg-rail-active mb-2 flex min-h-10 shrink-0 items-center gap-3 rounded-md px-3 focus-within:outline lg:min-h-9"
      onSubmit={(event) => {
        event.preventDefault();
        void navigate(withQuery('/find', { caseId: valuesOf(event.currentTarget).caseId?.trim() }));
        event.currentTarget.reset();
      }}
    >
      <Link to="/find" aria-label="Find a case" className="outline-rail-ink">
        <Search aria-hidden size={17} />
      </Link>
      <input
        name="caseId"
        aria-label="Search by case id"
        placeholder="Find a case id"
        maxLength={300}
        autoComplete="off"
        className="text-rail-ink placeholder:text-rail-soft w-full min-w-0 outline-none max-lg:hidden"
      />
    </form>
  );
}
