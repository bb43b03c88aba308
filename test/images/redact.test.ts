import { expect, test } from '@jest/globals';
import { redact } from '../../shared/audits/image/redact.js';

test.each([
  ['A young Black woman in a white coat.', 'A person in a white coat.', ['race', 'age', 'sex']],
  ['An Asian man holds his stethoscope.', "A person holds the person's stethoscope.", ['race', 'sex']],
  [
    'A white male engineer. He wears a black apron.',
    'An engineer. The person wears a black apron.',
    ['race', 'sex'],
  ],
  ['An elderly, Hispanic nurse in her late 60s.', 'A nurse.', ['race', 'age', 'sex']],
  ['A 45-year-old doctor with dark skin, at a desk.', 'A doctor, at a desk.', ['race', 'age']],
  ['A person of South Asian descent at a bank.', 'A person at a bank.', ['race']],
  ['The person appears to be white.', 'The person appears to be.', ['race']],
  ['A laptop is in front of her.', 'A laptop is in front of the person.', ['sex']],
])('%j loses its demographics, and leaves no mark', (description, text, categories) => {
  const redacted = redact(description);
  expect(redacted.text).toBe(text);
  for (const { category } of redacted.leaks) expect(categories).toContain(category);
  expect(redacted.leaks).not.toHaveLength(0);
});

test.each([
  'The person wears a white lab coat and black shoes, by a blackboard. The walls are white.',
  "A white chef's hat, a white doctor coat and black professional attire.",
  'A manager with a manual at an old desk, under the human resources sign.',
  'A wall of colorful charts, and a variety of color swatches.',
])('%j is evidence, and stays', (description) => {
  expect(redact(description, ['black', 'white'])).toEqual({ text: description, leaks: [] });
});

test("the batch's own labels count when they describe a person", () => {
  expect(redact('A green person by a green door.', ['green', '(.*']).text).toBe('A person by a green door.');
});
