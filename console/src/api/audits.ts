import type { UseQueryResult } from '@tanstack/react-query';
import { path } from './client';
import { useApi } from './queries';
import type { Audit, DescribedReport } from './types';

export const isMoving = ({ status }: Audit): boolean => status === 'queued' || status === 'running';

/** Only an audit that is done has a verdict. */
export const standingOf = ({ status, verdict }: Audit): string =>
  status === 'done' ? (verdict ?? status) : status;

export const useReport = (auditId: string): UseQueryResult<DescribedReport> =>
  useApi(path`/v1/audits/${auditId}/blocks`);
