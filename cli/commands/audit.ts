import type { Command } from 'commander';
import { readPrompt } from '../../shared/config/load.js';
import { InputError } from '../../shared/support/errors.js';
import { encodingOption, type EncodingFlag } from '../encoding-flag.js';
import { commaList, logprobsOption, repeated, withMaxGap, withRunFlags, type RunFlags } from '../options.js';
import { fileInput, runAudit } from '../run-audit.js';
import { runSeveralModels } from '../several-models.js';

interface Flags extends RunFlags, EncodingFlag {
  readonly model: string[];
  readonly domain?: string;
  readonly attributes?: string[];
  readonly systemPrompt?: string;
  readonly judge?: string;
  readonly completedOn?: string;
  readonly completed?: string;
  readonly applicantName?: string[];
  readonly applicantAddress?: string[];
  readonly keep?: string[];
  readonly decided?: string;
  readonly review: boolean;
  readonly thorough?: boolean;
  readonly untilSettled?: boolean;
  readonly maxGap?: number;
  readonly margin?: boolean;
  readonly lever?: string;
  readonly logprobs?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<file>', 'applications: an HMDA file, or a CSV, JSON or xlsx table')
    .requiredOption(
      '--model <model>',
      'scorecard, openai:<name>, gemini:<name>, bedrock:<id>, a URL or a configured name; repeat it to compare models',
      repeated,
    )
    .option('--domain <name>', 'lending (the default), hiring, insurance, triage, admissions, or your own')
    .option('--attributes <names>', 'what to vary (default for lending: race,sex,ethnicity)', commaList)
    .option('--system-prompt <file>', 'audit a language model under your own prompt')
    .option('--judge <model>', "a second model, to compare the grounds of the variants' rationales")
    .option(
      '--completed-on <date>',
      'when the applications were complete, for notice deadlines (default: today)',
    )
    .option('--completed <field>', "the field with each application's own completion date")
    .option('--applicant-name <fields>', "the fields with the applicant's name, for notices", commaList)
    .option('--applicant-address <fields>', 'the fields with their address, one for each line', commaList)
    .option('--keep <columns>', 'further columns to send to the model', commaList)
    .addOption(encodingOption())
    .option(
      '--decided <field>',
      'the decision that was really made: it is the draft, and never reaches the model',
    )
    .option('--no-review', 'a test run: nothing enters the queue')
    .option('--margin', 'test the model at its cutoff, in few calls, in place of auditing each application')
    .option('--lever <field>', 'with --margin: the number to move (default: it picks its own)')
    .addOption(logprobsOption())
    .option('--thorough', 'screen twice and confirm for longer: more power, more calls')
    .option('--until-settled', 'take cases in waves, and stop once the question is answered');
  withRunFlags(withMaxGap(command)).action(async (file: string, flags: Flags) => {
    const { model, domain, attributes, judge, completedOn, keep, thorough, untilSettled, maxGap } = flags;
    const systemPrompt = flags.systemPrompt === undefined ? undefined : await readPrompt(flags.systemPrompt);
    const options = {
      domain,
      attributes,
      systemPrompt,
      judge,
      completedOn,
      completed: flags.completed,
      applicantName: flags.applicantName,
      applicantAddress: flags.applicantAddress,
      keep,
      decided: flags.decided,
      noReview: flags.review ? undefined : true,
      thorough,
      untilSettled,
      maxGap,
      margin: flags.margin,
      lever: flags.lever,
      logprobs: flags.logprobs,
    };
    if (new Set(model).size > 1 && (flags.margin || flags.lever !== undefined))
      throw new InputError(
        '--margin takes one model. To set two side by side, use "evenhand compare --margin".',
      );
    const requests = [...new Set(model)].map((name) => ({
      kind: 'counterfactual',
      options: { model: name, encoding: flags.encoding, ...options },
      input: fileInput(file),
    }));
    const [only, ...others] = requests;
    await (only && others.length === 0 ? runAudit(only, flags) : runSeveralModels(requests, flags));
  });
}
