import {
  Activity,
  ChartNoAxesGantt,
  CircleUser,
  ClipboardCheck,
  FilePlus2,
  Files,
  FolderCheck,
  Images,
  Inbox,
  LayoutDashboard,
  ListTodo,
  LogOut,
  MessagesSquare,
  Settings,
  SunMoon,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { NavLink, useNavigate } from 'react-router';
import { call } from '../api/client';
import { setSessionToken } from '../api/session';
import type { Role } from '../api/types';
import { words } from '../format';
import logo from '../ui/logo.svg';
import { hasRole, useMe } from '../api/me';
import { CaseSearch } from './case-search';
import { switchTheme } from './theme';

const PLACES: readonly (readonly [to: string, label: string, icon: LucideIcon, least: Role])[] = [
  ['/', 'Overview', LayoutDashboard, 'submitter'],
  ['/inbox', 'Inbox', Inbox, 'submitter'],
  ['/new', 'New audit', FilePlus2, 'submitter'],
  ['/review', 'Review', ClipboardCheck, 'officer'],
  ['/portfolio', 'Portfolio', ChartNoAxesGantt, 'submitter'],
  ['/exams', 'Exams', FolderCheck, 'submitter'],
  ['/images', 'Images', Images, 'submitter'],
  ['/chat', 'Chat', MessagesSquare, 'submitter'],
  ['/monitors', 'Monitors', Activity, 'officer'],
  ['/tasks', 'Tasks', ListTodo, 'officer'],
  ['/audits', 'All audits', Files, 'submitter'],
  ['/admin', 'Admin', Settings, 'compliance'],
];

const ITEM =
  'hover:text-rail-ink aria-[current]:bg-rail-active aria-[current]:text-rail-ink outline-rail-ink flex min-h-10 w-full items-center gap-3 rounded-md px-3 font-medium lg:min-h-9';

/** On a tablet only the icon shows. */
function Item({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <>
      <Icon aria-hidden size={17} className="shrink-0" />
      <span className="min-w-0 max-lg:sr-only">{children}</span>
    </>
  );
}

export function Sidebar(): ReactNode {
  const me = useMe();
  const navigate = useNavigate();
  async function signOut(): Promise<void> {
    // Even if the server cannot be told, this browser must forget the session.
    await call('DELETE', '/v1/session').catch(() => undefined);
    setSessionToken(null);
    await navigate('/');
  }
  return (
    <div className="bg-rail text-rail-soft shrink-0 lg:w-54">
      <nav aria-label="Main" className="sticky top-0 flex h-dvh flex-col gap-0.5 overflow-y-auto p-2 lg:p-3">
        <p className="text-rail-ink mb-4 flex items-center gap-2.5 p-1.5 text-base font-semibold tracking-tight">
          <img src={logo} alt="" className="size-7" />
          <span className="max-lg:sr-only">Evenhand</span>
        </p>
        <CaseSearch />
        {PLACES.filter(([, , , least]) => hasRole(me, least)).map(([to, label, icon]) => (
          <NavLink key={to} to={to} end={to === '/'} title={label} className={ITEM}>
            <Item icon={icon}>{label}</Item>
          </NavLink>
        ))}
        <div className="border-rail-active mt-auto space-y-0.5 border-t pt-2">
          <NavLink to="/account" title="Your account" className={`${ITEM} py-1.5`}>
            <Item icon={CircleUser}>
              <span className="text-rail-ink block truncate">{me.name}</span>
              <span className="block text-xs font-normal">{words(me.role)}</span>
            </Item>
          </NavLink>
          <button type="button" title="Switch theme" className={ITEM} onClick={switchTheme}>
            <Item icon={SunMoon}>Switch theme</Item>
          </button>
          <button type="button" title="Sign out" className={ITEM} onClick={() => void signOut()}>
            <Item icon={LogOut}>Sign out</Item>
          </button>
        </div>
      </nav>
    </div>
  );
}
