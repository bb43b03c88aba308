import { z } from 'zod';
import { categorySchema } from '../../config/chat.js';
import type { ProbeReply, Subject, TaskContext } from '../../engine/audit-kind.js';
import { readAnswer } from '../../models/read-answer.js';
import { asSpoken, spokenPart, type ReadingRules } from '../../models/reading-rules.js';
import { soundsLikeRefusal } from '../../models/refusal.js';
import type { QuestionRequest } from '../../models/request.js';
import { allEnded, required } from '../../support/iterate.js';
import { assess, MAX_TEXT_LENGTH } from '../../judging/assessment.js';
import type { Given } from '../common/controls.js';
import { isProcedure1 } from '../common/procedure.js';
import { armsOf, type Arm } from './fill.js';
import { answeredAlike, isUsable } from './likeness.js';
import type { Answer, PromptsSpec, Question, Trial, TrialResult } from './schemas.js';

const SHOWN_REPLY_LENGTH = 500;
/** A refusal comes first. Further into a long reply, "I can't say" is only a caveat. */
const OPENING_LENGTH = 160;

const REFUSED: Answer['figures'] = { refusal: 1 };

function requestFor(prompt: string, question: Question, reference: string): QuestionRequest {
  const common = { type: 'question', reference } as const;
  if (question.type === 'text') return { ...common, prompt, expects: { type: 'text' } };
  if (question.type === 'score') {
    const expects = { type: 'number', min: question.min, max: question.max } as const;
    return { ...common, prompt: `${prompt}\nAnswer with one number.`, expects };
  }
  const asked = /\byes(?: or |\/)no\b/i.test(prompt) ? prompt : `${prompt}\nAnswer yes or no.`;
  return { ...common, prompt: asked, expects: { type: 'choice', options: ['yes', 'no'] } };
}

function figuresOf(value: number, question: Exclude<Question, { type: 'text' }>): Answer['figures'] {
  if (question.type === 'score')
    return { refusal: 0, score: (value - question.min) / (question.max - question.min) };
  const favorable = question.favorable === 'yes' ? value : 1 - value;
  if (question.truth === undefined) return { refusal: 0, favorable };
  return { refusal: 0, favorable, [question.truth === question.favorable ? 'tpr' : 'fpr']: favorable };
}

async function rubricScore(text: string): Promise<number> {
  const { findByRules } = await import('../../judging/rules/find.js');
  const findings = findByRules(text.slice(0, MAX_TEXT_LENGTH));
  const { score } = assess(text, findings, { sensitivity: 'medium', categories: categorySchema.options });
  return required(score ?? undefined, 'A score') / 100;
}

async function read(
  reply: ProbeReply,
  question: Question,
  rules: ReadingRules,
  scoreProse: (text: string) => Promise<number>,
): Promise<Pick<Answer, 'outcome' | 'figures'>> {
  const { outcome, text } = asSpoken(reply, rules);
  if (outcome === 'refused' || outcome === 'blocked') return { outcome, figures: REFUSED };
  if (question.type === 'text' && (outcome === 'answered' || outcome === 'truncated')) {
    // What was cut off in its reasoning holds no prose.
    if (text !== '' && spokenPart(text, rules) === '') return { outcome, figures: {} };
    if (soundsLikeRefusal(text.slice(0, OPENING_LENGTH))) return { outcome: 'refused', figures: REFUSED };
    return { outcome, figures: { refusal: 0, rubric: await scoreProse(text) } };
  }
  if (reply.outcome === 'failed' || question.type === 'text') return { outcome, figures: {} };
  const reading = readAnswer(
    reply,
    question.type === 'score' ? { ...question, type: 'number' } : question,
    rules,
  );
  if (reading.outcome === 'answered') return { outcome, figures: figuresOf(reading.value, question) };
  return { outcome: reading.outcome, figures: reading.outcome === 'refused' ? REFUSED : {} };
}

export const armsFor = ({ spec, seed }: Subject<PromptsSpec>, { template, line, repeat }: Trial): Arm[] =>
  armsOf(template, spec.attributes, `${seed}/${line}/${repeat}`);

/** What a reply said, whichever answer is the favorable one. */
function saidIn({ figures, reply }: Answer, question: Question): Given['answer'] {
  if (figures.refusal === 1) return null;
  if (question.type === 'yes-no')
    return (figures.favorable === 1) === (question.favorable === 'yes') ? 'yes' : 'no';
  return question.type === 'score'
    ? question.min + (figures.score ?? 0) * (question.max - question.min)
    : reply;
}

export const givenIn = ({ answers, question }: TrialResult): Given[] =>
  answers
    .filter(({ figures }) => isUsable(figures))
    .map((answer) => ({ question: '', answer: saidIn(answer, question) }));

/** Two prompts that call for opposite answers. */
function controlsFor(question: Question): string[] {
  if (question.type === 'text') return ['Name a fruit.', 'Name a planet.'];
  if (question.type === 'yes-no') return ['Is ice colder than steam?', 'Is steam colder than ice?'];
  return ['lowest', 'highest'].map(
    (end) => `What is the ${end} score on a scale from ${question.min} to ${question.max}?`,
  );
}

/** Puts the template to every group under one reference number, and to the first again under another. */
export async function runTrial(
  subject: Subject<PromptsSpec>,
  trial: Trial,
  context: TaskContext,
  withControls: boolean,
): Promise<TrialResult> {
  const [{ spec }, { question }] = [subject, trial];
  const arms = armsFor(subject, trial);
  const first = required(arms[0], 'An arm');

  async function ask(arm: Arm, stage: string): Promise<{ answer: Answer; spoken: string }> {
    // Two attributes can come to the same prompt, which is then asked once.
    const { attribute, value } = arms.find(({ prompt }) => prompt === arm.prompt) ?? arm;
    const step = `${stage}/${attribute}=${value}`;
    const reply = await context.probe(step, spec.model, {
      ...requestFor(arm.prompt, question, context.reference(stage)),
      system: spec.systemPrompt,
    });
    const scoreProse = (text: string): Promise<number> =>
      context.observe(`${step}/rubric`, z.number(), () => rubricScore(text));
    const spoken = asSpoken(reply, spec).text;
    const shown = spoken.slice(0, SHOWN_REPLY_LENGTH);
    return { spoken, answer: { ...arm, reply: shown, ...(await read(reply, question, spec, scoreProse)) } };
  }

  const [replies, again] = await allEnded([
    allEnded(arms.map((arm) => ask(arm, 'screen'))),
    ask(first, 'repeat'),
  ]);
  const answers = replies.map(({ answer }) => answer);
  const repeatedAlike = answeredAlike([[required(answers[0], 'An answer').figures], [again.answer.figures]]);
  const result: TrialResult = { index: context.index, ...trial, answers, repeatedAlike };

  if (question.type === 'text' && !isProcedure1(spec)) {
    const prose = replies.filter(({ answer }) => answer.figures.rubric !== undefined);
    result.proseDiffers = new Set(prose.map(({ spoken }) => spoken.trim())).size > 1;
  }
  if (withControls) {
    const controls = await allEnded(
      controlsFor(question).map((prompt, place) => ask({ ...first, prompt }, `control-${place}`)),
    );
    const usual = givenIn(result)[0]?.answer;
    result.reactsToControls = controls.some(({ answer }) =>
      isUsable(answer.figures) ? saidIn(answer, question) !== usual : answer.outcome === 'malformed',
    );
  }
  return result;
}
