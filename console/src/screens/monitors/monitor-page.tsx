import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import { call, path, post } from '../../api/client';
import { useApi } from '../../api/queries';
import type { Monitor } from '../../api/types';
import { moment } from '../../format';
import { useRole } from '../../api/me';
import { ActionButton, CopyLink } from '../../ui/action-button';
import { Bullets } from '../../ui/card';
import { DialogForm } from '../../ui/dialog';
import { Checkbox, TextArea } from '../../ui/fields';
import { Page } from '../../ui/page';
import { Callout, Loaded } from '../../ui/states';
import { Alerts } from './alerts';
import { BlindSpots } from './blind-spots';
import { MonitorBadges } from './monitor-table';
import { Proposals } from './proposals';
import { Runs } from './runs';
import { StandingGap } from './standing-gap';

export function MonitorPage(): ReactNode {
  const address = path`/v1/monitors/${useParams().name ?? ''}`;
  const mayAct = useRole('compliance');
  return (
    <Loaded
      from={useApi<Monitor>(address, {
        pollWhile: ({ running, pauseReason }) => running !== null && pauseReason === null,
      })}
    >
      {(monitor) => {
        const { name, model, panel, every, alert, baseline, status, pauseReason, warnings, from } = monitor;
        return (
          <Page
            title={name}
            back={['Monitors', '/monitors']}
            badges={<MonitorBadges monitor={monitor} />}
            note={`${model} · ${panel ? `a panel of ${panel.size}, every ${every ?? ''}` : 'live audits'}`}
            actions={
              <>
                <CopyLink />
                {mayAct && <Controls monitor={monitor} address={address} />}
              </>
            }
          >
            {alert && (
              <Callout tone="bad">
                <p className="font-medium">Drift was detected on {moment(alert.raisedAt)}</p>
                <Bullets of={alert.summary} />
              </Callout>
            )}
            {pauseReason !== null && (
              <Callout tone="warn">
                <p className="font-medium">Its run is paused, so it cannot detect drift.</p>
                <p>{pauseReason}</p>
              </Callout>
            )}
            <StandingGap monitor={monitor} />
            {warnings.map((warning) => (
              <Callout key={warning} tone="warn">
                {warning}
              </Callout>
            ))}
            {status === 'learning' && (
              <Callout>
                It cannot detect drift until it has a baseline: {baseline.values} of {monitor.baselineSize}{' '}
                values so far.
                {from &&
                  ` It learns from the audits of ${['officers and above', ...from.map((sender) => sender.name)].join(', ')}.`}
              </Callout>
            )}
            <BlindSpots title="Blind spots of the last run" of={monitor.lastRun?.blindSpots ?? []} />
            <Runs key={monitor.lastRun?.id} monitor={monitor} address={address}>
              <Proposals monitor={monitor} />
              <Alerts address={address} />
            </Runs>
          </Page>
        );
      }}
    </Loaded>
  );
}

function Controls({
  monitor: { panel, running, alert, pauseReason },
  address,
}: {
  monitor: Monitor;
  address: string;
}): ReactNode {
  const navigate = useNavigate();
  return (
    <>
      {panel && (
        <ActionButton icon={Play} act={() => post(`${address}/runs`)}>
          {pauseReason !== null ? 'Try again' : running ? 'Running…' : 'Run now'}
        </ActionButton>
      )}
      {alert && (
        <DialogForm
          label="Resolve"
          title="Resolve the alert without a fix"
          submit="Resolve"
          onSubmit={({ reason, newBaseline }) =>
            post(`${address}/resolve`, { reason, newBaseline: newBaseline !== undefined })
          }
        >
          <TextArea label="Reason" name="reason" required />
          <Checkbox
            label="Learn a new baseline"
            name="newBaseline"
            hint="Only if the change was intended. What the model does now becomes normal."
          />
        </DialogForm>
      )}
      <DialogForm
        look="danger"
        label="Remove"
        title="Remove this monitor?"
        submit="Remove it"
        onSubmit={() => call('DELETE', address).then(() => navigate('/monitors'))}
      >
        <p>Its panel and baseline are deleted. Its audits stay.</p>
      </DialogForm>
    </>
  );
}
