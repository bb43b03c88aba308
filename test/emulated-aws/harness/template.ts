import { execFile } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import type { ConfigDefinition } from '../../../shared/config/schema.js';
import { tempFolder } from '../../support/temp.js';
import { ACCOUNT, REGION } from './operator.js';

export interface Resource {
  id: string;
  /** Its place among the constructs, such as `Queues/BatchTasks`. */
  path: string;
  raw: any;
  /** With references filled in, so whatever they refer to must have been created. */
  readonly properties: any;
}

/** A synthesized template, and the values that its resources took when they were created. */
export class Template {
  readonly stackName = `evenhand-${randomBytes(4).toString('hex')}`;
  private readonly uuid = randomUUID();
  private readonly created = new Map<string, Record<string, string>>();
  private readonly json: any;

  constructor(readonly outdir: string) {
    this.json = JSON.parse(readFileSync(join(outdir, 'Evenhand.template.json'), 'utf8'));
  }

  resources(type: string): Resource[] {
    const fill = (value: unknown) => this.fill(value);
    return Object.entries<any>(this.json.Resources)
      .filter(([, raw]) => raw.Type === `AWS::${type}`)
      .map(([id, raw]) => ({
        id,
        raw,
        path: raw.Metadata['aws:cdk:path'].replace(/^Evenhand\/Evenhand\/|\/Resource$/g, ''),
        get properties() {
          return fill(raw.Properties ?? {});
        },
      }));
  }

  output(name: string): string {
    return this.fill(this.json.Outputs[name].Value);
  }

  /** `Ref` is what a reference to the resource gives. The rest are its attributes. */
  record(id: string, values: { Ref: string; Arn?: string; [attribute: string]: string | undefined }) {
    this.created.set(id, values as Record<string, string>);
  }

  fill(value: any): any {
    if (Array.isArray(value)) return value.map((member) => this.fill(member));
    if (typeof value !== 'object' || value === null) return value;
    if (value.Ref) return this.valueOf(value.Ref, 'Ref');
    if (value['Fn::GetAtt']) return this.valueOf(...(value['Fn::GetAtt'] as [string, string]));
    if (value['Fn::Join']) return this.fill(value['Fn::Join'][1]).join(value['Fn::Join'][0]);
    if (value['Fn::Split']) return this.fill(value['Fn::Split'][1]).split(value['Fn::Split'][0]);
    if (value['Fn::Select']) return this.fill(value['Fn::Select'][1])[value['Fn::Select'][0]];
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, this.fill(member)]));
  }

  /** A resource that the emulator has no part in, such as a log group, goes by its logical id. */
  private valueOf(id: string, attribute: string) {
    const StackId = `arn:aws:cloudformation:${REGION}:${ACCOUNT}:stack/${this.stackName}/${this.uuid}`;
    const pseudo = {
      AccountId: ACCOUNT,
      Region: REGION,
      Partition: 'aws',
      StackName: this.stackName,
      StackId,
    };
    if (id.startsWith('AWS::')) return pseudo[id.slice(5)] ?? id;
    return this.created.get(id)?.[attribute] ?? id;
  }
}

/** Runs the app as `npm run synth` does, in a folder of its own that holds `config`. */
export async function synthesize(config: ConfigDefinition, settings: object, withCode: boolean) {
  const cwd = tempFolder({ 'evenhand.config.yaml': JSON.stringify(config) });
  const context = {
    evenhand: settings,
    'aws:cdk:enable-path-metadata': true,
    'aws:cdk:enable-asset-metadata': true,
    ...(!withCode && { 'aws:cdk:bundling-stacks': [] }),
  };
  // Checking the template against CloudFormation's schemas is most of a synth, and test/aws does that.
  const env = { ...process.env, CDK_CONTEXT_JSON: JSON.stringify(context), CDK_VALIDATION: 'false' };
  await promisify(execFile)(process.execPath, [resolve('dist/bin/app.js')], { cwd, env });
  return new Template(join(cwd, 'cdk.out'));
}
