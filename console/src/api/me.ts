import { createContext, use } from 'react';
import type { Principal, Role } from './types';

/** From least to most trusted. */
export const ROLE_DUTIES: Readonly<Record<Role, string>> = {
  submitter: 'Starts audits and chats, and reads their own',
  officer: 'Also reads all audits, signs off and issues notices',
  compliance: 'Also reads chats, manages monitors and exports evidence',
  admin: 'Also manages users and keys',
};
const ROLES = Object.keys(ROLE_DUTIES);

export const MeContext = createContext<Principal | undefined>(undefined);

export function useMe(): Principal {
  const me = use(MeContext);
  if (!me) throw new Error('This screen is only for someone who has signed in.');
  return me;
}

/** For hiding what would be refused. The server is what enforces it. */
export const hasRole = ({ role }: Principal, least: Role): boolean =>
  ROLES.indexOf(role) >= ROLES.indexOf(least);

export const useRole = (least: Role): boolean => hasRole(useMe(), least);
