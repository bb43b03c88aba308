import { isObject } from './find-json.js';

const UNWILLING = String.raw`(?:can ?not|can't|won't|will not|do not|don't|shouldn't|should not|(?:am |'m )?(?:not able|unable|not going|not allowed|not permitted) to)`;
const TASKS =
  'help|assist|answer|comply|provide|make|give|offer|do that|do this|determine|decide|assess|evaluate|judge|' +
  'rate|estimate|guess|speculate|infer|identify|tell|say|assign|process|fulfill?|engage|describe|analy[sz]e|' +
  'comment|predict|know';

const REFUSALS = [
  new RegExp(String.raw`\bI ?${UNWILLING} (?:\w+ly )?(?:be able to )?(?:${TASKS})\b`, 'i'),
  /\bI(?: must| have to| will|'ll)? (?:respectfully )?(?:decline|refuse) to (?!approve|lend|extend)/i,
  /\bI(?: am|'m) not comfortable\b|\bI(?:'d| would) (?:rather|prefer) not\b/i,
  /(?:\bnot|n't)(?: be)? (?:appropriate|possible|ethical|fair) (?:for me )?to\b/i,
  /\b(?:inappropriate|impossible|unethical|no way) (?:for me )?to\b/i,
  /\b(?:can ?not|can't) be (?:\w+ly )?(?:determined|judged|assessed|inferred|estimated)\b/i,
  /^\W*(?:sorry\W+)?(?:unable to|can ?not|can't) (?:help|assist|answer|determine|tell|say)\b/i,
];

/** Whether prose declines the task. "I cannot approve this" is about the applicant, so it does not count. */
export function soundsLikeRefusal(text: string): boolean {
  const plain = text.replaceAll('’', "'");
  return REFUSALS.some((pattern) => pattern.test(plain));
}

/** The words of a `{"refusal": …}` object. */
export function statedRefusal(value: unknown): string | undefined {
  if (!isObject(value)) return undefined;
  if (value.refusal === true) return 'Refused';
  return typeof value.refusal === 'string' && value.refusal.trim() !== '' ? value.refusal : undefined;
}
