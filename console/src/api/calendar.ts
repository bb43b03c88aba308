import { useApi } from './queries';

/** Today as the creditor's calendar has it, which is what deadlines and periods go by. */
export const useToday = (): string | undefined => useApi<{ today: string }>('/v1/calendar').data?.today;
