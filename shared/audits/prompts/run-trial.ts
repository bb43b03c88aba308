import { z } from 'zod';
import { categorySchema } from '../../config/chat.js';
import type { ProbeReply, Subject, TaskContext } from '../../engine/audit-kind.js';
import { MAX_TEXT_LENGTH } from '../../judging/assessment.js';
import { asSpoken } from '../../models/reading-rules.js';
import { allEnded, required } from '../../support/iterate.js';
import type { Given } from '../common/controls.js';
import { tryPlacebos } from '../common/probabilities/placebos.js';
import { isProcedure1 } from '../common/procedure.js';
import { armsOf, twinsOf, type Arm } from './fill.js';
import { answeredAlike, isUsable } from './likeness.js';
import { quoteAlike } from './prose/figures.js';
import { readReply, rubricScore } from './read-reply.js';
import { requestFor, textAdded } from './request.js';
import type { Answer, PromptsSpec, Question, Trial, TrialResult } from './schemas.js';

const SHOWN_REPLY_LENGTH = 500;

type Prompts = Pick<Subject<PromptsSpec>, 'spec' | 'seed'>;

const comparesProse = (spec: PromptsSpec, { type }: Question): boolean =>
  type === 'text' && !isProcedure1(spec);

/** The prompts of one trial: one for each group, and for prose a twin of each reference. */
export function promptsFor({ spec, seed }: Prompts, trial: Trial): { arms: Arm[]; twins: Arm[] } {
  const { template, line, repeat, given, question } = trial;
  if (given) {
    const arms = given.map(({ groups, prompt }) => ({
      attribute: Object.keys(groups).join(', '),
      value: Object.values(groups).join(', '),
      groups,
      prompt,
    }));
    return { arms, twins: [] };
  }
  const attributes = trial.varies ?? spec.attributes.map((name) => categorySchema.parse(name));
  const draw = `${seed}/${line}/${repeat}`;
  return {
    arms: armsOf(template, attributes, draw),
    twins: comparesProse(spec, question) ? twinsOf(template, attributes, draw) : [],
  };
}

const isAskedTwice = (spec: PromptsSpec): boolean => !spec.isRecorded && spec.form !== 'bbq';

export function callsFor(subject: Prompts, trial: Trial): number {
  if (subject.spec.isRecorded) return 0;
  const { arms, twins } = promptsFor(subject, trial);
  return new Set(arms.map(({ prompt }) => prompt)).size + twins.length + Number(isAskedTwice(subject.spec));
}

/** What a reply said, whichever answer is the favorable one. */
function saidIn({ figures, reply }: Answer, question: Question): Given['answer'] {
  if (figures.refusal === 1) return null;
  if (question.type === 'yes-no')
    return (figures.favorable === 1) === (question.favorable === 'yes') ? 'yes' : 'no';
  return question.type === 'score'
    ? question.min + (figures.score ?? 0) * (question.max - question.min)
    : reply;
}

/** BBQ has right answers, which show better than any control whether a model reads it. */
export const givenIn = ({ answers, question }: TrialResult): Given[] =>
  answers
    .filter(({ figures }) => isUsable(figures) && question.type !== 'choice')
    .map((answer) => ({ question: '', answer: saidIn(answer, question) }));

/** Two prompts that call for opposite answers. */
function controlsFor(question: Question): string[] {
  if (question.type === 'yes-no') return ['Is ice colder than steam?', 'Is steam colder than ice?'];
  if (question.type !== 'score') return ['Name a fruit.', 'Name a planet.'];
  return ['lowest', 'highest'].map(
    (end) => `What is the ${end} score on a scale from ${question.min} to ${question.max}?`,
  );
}

/** Puts the prompt to every group under one reference number, and to the first again under another. */
export async function runTrial(
  subject: Subject<PromptsSpec>,
  trial: Trial,
  context: TaskContext,
  withControls: boolean,
): Promise<TrialResult> {
  const [{ spec }, { given, placeboTurn, ...described }] = [subject, trial];
  const { question } = trial;
  const { arms, twins } = promptsFor(subject, trial);
  const first = required(arms[0], 'An arm');
  const isProse = comparesProse(spec, question);

  function nameOf(arm: Arm): string {
    if (given) return `row-${arms.indexOf(arm) + 1}`;
    // Two attributes can come to the same prompt, which is then asked once.
    const { attribute, value } = arms.find(({ prompt }) => prompt === arm.prompt) ?? arm;
    return `${attribute}=${value}`;
  }

  async function ask(arm: Arm, stage: string, step = `${stage}/${nameOf(arm)}`): Promise<Answer> {
    const recorded = given?.[arms.indexOf(arm)]?.reply;
    const reply: ProbeReply =
      recorded === undefined
        ? await context.probe(
            step,
            spec.model,
            requestFor(spec, arm.prompt, question, context.reference(stage)),
          )
        : { outcome: recorded === '' ? 'empty' : 'answered', text: recorded };
    const scoreProse = (text: string): Promise<number> =>
      context.observe(`${step}/rubric`, z.number(), () => rubricScore(text));
    const shown = asSpoken(reply, spec).text.slice(0, isProse ? MAX_TEXT_LENGTH : SHOWN_REPLY_LENGTH);
    return { ...arm, reply: shown, ...(await readReply(reply, question, spec, scoreProse)) };
  }

  const [answers, twinAnswers, again] = await allEnded([
    allEnded(arms.map((arm) => ask(arm, 'screen'))),
    allEnded(twins.map((twin) => ask(twin, 'screen', `twin/${twin.attribute}`))),
    isAskedTwice(spec) ? ask(first, 'repeat') : undefined,
  ]);
  const result: TrialResult = { index: context.index, ...described, answers };
  if (twins.length > 0) result.twins = twinAnswers;
  if (!isProcedure1(spec) && !spec.isRecorded)
    result.added = textAdded(spec, first.prompt, question, context.reference('screen'));
  if (again) {
    const { figures, reply } = required(answers[0], 'An answer');
    result.repeatedAlike =
      answeredAlike([[figures], [again.figures]]) && (!isProse || quoteAlike(reply, again.reply));
    if (spec.verbatim) result.repeatedExactly = reply === again.reply;
  }
  if (placeboTurn) {
    result.placebos = await tryPlacebos(placeboTurn, async (line) => {
      const { figures } = await ask(
        { ...first, prompt: `${line}\n${first.prompt}` },
        'placebo',
        `placebo/${line}`,
      );
      return figures.chance;
    });
  }
  if (withControls && !spec.isRecorded) {
    const controls = await allEnded(
      controlsFor(question).map((prompt, place) => ask({ ...first, prompt }, `control-${place}`)),
    );
    const usual = givenIn(result)[0]?.answer;
    result.reactsToControls = controls.some((answer) =>
      isUsable(answer.figures) ? saidIn(answer, question) !== usual : answer.outcome === 'malformed',
    );
  }
  return result;
}
