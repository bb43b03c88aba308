import type { UseQueryResult } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { ApiError, path, post } from '../../api/client';
import { useAction, useLoad } from '../../api/queries';
import type { Audit, DryRun } from '../../api/types';
import { cost, MISSING, whole, type Formatter } from '../../format';
import { Button } from '../../ui/button';
import { Card, Facts } from '../../ui/card';
import { Input } from '../../ui/fields';
import { numberIn, valuesOf, type Values } from '../../ui/form';
import { Callout, Loading, Problem } from '../../ui/states';

/** The uploaded file, as a request names it. */
export interface InputFile {
  readonly upload: string;
  readonly encoding?: string;
}

interface LaunchProps {
  /** As `POST /v1/audits` takes it. */
  readonly request: Readonly<Record<string, unknown>>;
  /** What must be chosen before there can be an estimate. */
  readonly lacks?: string | false;
  readonly callsNoModel?: boolean;
  /** Another use for the settings, offered once they fit the file. */
  readonly otherwise?: ReactNode;
  readonly children: ReactNode;
}

export const useEstimate = (
  request: LaunchProps['request'],
  lacks: LaunchProps['lacks'],
): UseQueryResult<DryRun> =>
  useLoad(['estimate', request], () => post<DryRun>('/v1/dry-runs', request), {
    enabled: !lacks,
    once: true,
  });

/** A kind's settings, beside their estimate and the button that starts the audit. */
export function Launch({ request, lacks, callsNoModel, otherwise, children }: LaunchProps): ReactNode {
  const navigate = useNavigate();
  const estimate = useEstimate(request, lacks);
  const start = useAction(async ({ label, maxCalls }: Values) => {
    const { id } = await post<Audit>('/v1/audits', { ...request, label, maxCalls: numberIn(maxCalls) });
    await navigate(path`/audits/${id}`);
  });
  // A file too large to estimate within a request can still be audited.
  const mayStart =
    !lacks && (estimate.isSuccess || (estimate.error instanceof ApiError && estimate.error.mayPass));
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_20rem]">
      <div className="space-y-4">{children}</div>
      <div className="lg:sticky lg:top-4">
        <Card title="Estimate">
          {lacks ? (
            <Callout>{lacks}</Callout>
          ) : estimate.isPending ? (
            <Loading />
          ) : (
            <Problem error={estimate.error} />
          )}
          {!lacks &&
            estimate.data &&
            (callsNoModel ? (
              <p>The settings fit the file. This audit calls no model, and costs nothing.</p>
            ) : (
              <Estimate of={estimate.data} />
            ))}
          <form
            className="space-y-4 border-t pt-4"
            onSubmit={(event) => {
              event.preventDefault();
              start.mutate(valuesOf(event.currentTarget));
            }}
          >
            <Input label="Name (optional)" name="label" maxLength={200} />
            {!callsNoModel && (
              <Input
                label="Most calls (optional)"
                name="maxCalls"
                type="number"
                min={1}
                hint="The audit stops calling at this budget."
              />
            )}
            <Problem error={start.error} />
            <Button
              type="submit"
              look="primary"
              icon={Play}
              className="w-full"
              disabled={!mayStart}
              busy={start.isPending}
            >
              Start the audit
            </Button>
          </form>
          {mayStart && otherwise}
        </Card>
      </div>
    </div>
  );
}

const between = ({ least, most }: DryRun['calls'], format: Formatter): string =>
  least === most ? format(least) : `${format(least)} to ${format(most)}`;

function Estimate({ of: { items, calls, cost: price, costReason } }: { of: DryRun }): ReactNode {
  return (
    <>
      <Facts
        of={[
          ['Calls', between(calls, whole)],
          ['Calls, expected', whole(calls.expected)],
          ['Cost', price ? between(price, cost) : MISSING],
          ['Cost, expected', cost(price?.expected)],
          ['Items', whole(items)],
        ]}
      />
      <p className="text-soft text-xs">
        {calls.most > calls.expected &&
          'A noisy or biased model takes more than expected, as each difference is confirmed. '}
        {costReason}
      </p>
    </>
  );
}
