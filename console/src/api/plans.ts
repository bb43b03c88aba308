import type { UseQueryResult } from '@tanstack/react-query';
import { call, path, post } from './client';
import { readPage } from './paging';
import { useLoad } from './queries';
import type { SavedPlan } from './types';

export const usePlans = (): UseQueryResult<SavedPlan[]> =>
  useLoad(['exam-plans'], async () => (await readPage<SavedPlan>('/v1/exam-plans', {}, Infinity)).items);

/** With an `id`, it replaces that plan. The server says what is wrong with one. */
export const savePlan = (plan: unknown, id?: string): Promise<SavedPlan> =>
  id === undefined ? post('/v1/exam-plans', plan) : call('PUT', path`/v1/exam-plans/${id}`, plan);
