export type DecimalMark = '.' | ',';

const MISSING = new Set(['', 'na', 'n/a', '#n/a', '<na>', 'nan', 'null', 'exempt', '-', '–', '—', '?', '.']);
const LONGEST_MISSING = 6;

/** Whether a cell is empty, or holds one of the usual stand-ins for nothing. */
export const isMissing = (text: string): boolean =>
  text.length <= LONGEST_MISSING && MISSING.has(text.toLowerCase());

const PLAIN = /^-?\d+(\.\d+)?$/;
const CURRENCY = /^(US\$|USD|[$€£])\s*|\s*(USD|[$€£])$/i;
const SHAPES: Readonly<Record<DecimalMark, RegExp>> = {
  '.': /^(?:(?:\d+|[1-9]\d{0,2}(?:[,\s'’]\d{3})+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i,
  ',': /^(?:(?:\d+|[1-9]\d{0,2}(?:[.\s'’]\d{3})+)(?:,\d*)?|,\d+)(?:e[+-]?\d+)?$/i,
};

/** Takes off the sign, a currency and a percent sign. Accountants put a negative amount in parentheses. */
function undress(text: string): { digits: string; sign: number } {
  const bracketed = /^\((.*)\)$/.exec(text)?.[1];
  const body = (bracketed ?? text).replace(/^'/, '').replace(CURRENCY, '');
  const sign = bracketed !== undefined || /^[-−–]/.test(body) ? -1 : 1;
  const unsigned = bracketed === undefined ? body.replace(/^[-−–+]\s*/, '') : body;
  return { digits: unsigned.replace(CURRENCY, '').replace(/\s*%$/, ''), sign };
}

function valueOf(digits: string, mark: DecimalMark): number | undefined {
  if (!SHAPES[mark].test(digits)) return undefined;
  const value = Number(digits.replace(mark === '.' ? /[,\s'’]/g : /[.\s'’]/g, '').replace(',', '.'));
  return Number.isFinite(value) ? value : undefined;
}

/**
 * Reads a number as people write it: `$255,000`, `42%` (which is 42), `1.234,5`, `(300)`. With no known decimal
 * mark, a text that could be read either way, such as `1.234`, gives `undefined`, as does any other text.
 */
export function parseNumber(text: string, mark: DecimalMark | undefined): number | undefined {
  if (mark === '.' && text.length < 300 && PLAIN.test(text)) return Number(text);
  const { digits, sign } = undress(text.normalize('NFKC').trim());
  const readings = new Set(
    (mark === undefined ? (['.', ','] as const) : [mark]).flatMap((each) => valueOf(digits, each) ?? []),
  );
  const [value] = readings;
  return value === undefined || readings.size > 1 ? undefined : sign * value + 0;
}

/** Why `parseNumber` refused a text, worded to follow it. */
export function whyNotANumber(text: string, mark: DecimalMark | undefined): string {
  const [point, comma] = [parseNumber(text, '.'), parseNumber(text, ',')];
  if (point === undefined && comma === undefined) return 'is not a number';
  if (mark === undefined)
    return `could mean ${point ?? ''} or ${comma ?? ''}: write it with no thousands separator`;
  return `is not a number in a file whose decimal mark is a ${mark === '.' ? 'point' : 'comma'}`;
}

/** The mark that most of these cells show, counting only those that can be read one way. */
export function detectDecimalMark(cells: Iterable<string>): DecimalMark | undefined {
  let lead = 0;
  for (const cell of cells) {
    if (cell.length > 40 || !/\d[.,]\d/.test(cell)) continue;
    const { digits } = undress(cell);
    const [point, comma] = [SHAPES['.'].test(digits), SHAPES[','].test(digits)];
    if (point !== comma) lead += point ? 1 : -1;
    else if (point && /^\$[\d,]+$/.test(cell)) lead += 1;
  }
  if (lead > 0) return '.';
  // One `1,2` could be a list.
  return lead < -1 ? ',' : undefined;
}

const BOOLEANS = new Map([
  ...['true', 't', 'yes', 'y', '1', '1.0'].map((text) => [text, true] as const),
  ...['false', 'f', 'no', 'n', '0', '0.0'].map((text) => [text, false] as const),
]);

export const parseBoolean = (text: string): boolean | undefined => BOOLEANS.get(text.toLowerCase());

/** A code without the decimals that pandas and spreadsheets add: `5.0` is `5`. */
export const plainCode = (text: string): string => /^(-?\d+)[.,]0{1,2}$/.exec(text)?.[1] ?? text;
