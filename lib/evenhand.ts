import { Construct } from 'constructs';
import type { Topic } from 'aws-cdk-lib/aws-sns';
import { watchDrift } from './drift-alarms.js';
import { consumerTimeouts, Functions } from './functions.js';
import { HttpApi } from './http-api.js';
import { Monitoring } from './monitoring.js';
import { notificationTopic } from './notifications.js';
import { watchPipeline } from './pipeline-health.js';
import { resolveProps, type EvenhandProps } from './props.js';
import { Queues } from './queues.js';
import { Storage } from './storage.js';
import { announceManifests, Repeating } from './triggers.js';
import { WebConsole } from './web-console.js';

/** The whole product on AWS. Its metrics are named after the stack, so put only one in a stack. */
export class Evenhand extends Construct {
  readonly storage: Storage;
  readonly topic: Topic;
  readonly queues: Queues;
  readonly functions: Functions;
  readonly api: HttpApi;
  readonly console?: WebConsole;
  readonly monitoring: Monitoring;

  constructor(scope: Construct, id: string, props: EvenhandProps = {}) {
    super(scope, id);
    const settings = resolveProps(props);
    const storage = new Storage(this, 'Storage', settings);
    const { encryptionKey } = storage;
    const topic = notificationTopic(this, encryptionKey, settings.notifyEmails);
    const queues = new Queues(this, 'Queues', { encryptionKey, timeouts: consumerTimeouts(settings) });
    const functions = new Functions(this, 'Functions', { settings, storage, queues, topic });

    this.storage = storage;
    this.topic = topic;
    this.queues = queues;
    this.functions = functions;
    this.api = new HttpApi(this, 'Api', functions, settings);
    if (settings.console) {
      const { consoleDomain: domain, network } = settings;
      this.console = new WebConsole(this, 'Console', { restApi: this.api.restApi, storage, domain, network });
    }
    announceManifests(storage, queues.manifests);
    new Repeating(this, 'EveryMinute', functions.tick, '1 minute');
    new Repeating(this, 'EveryDay', functions.cleanup, '1 day');

    this.monitoring = new Monitoring(this, 'Monitoring', topic);
    watchPipeline(this.monitoring, { restApi: this.api.restApi, functions, queues });
    watchDrift(this.monitoring);
  }
}
