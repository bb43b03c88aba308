export type JsonObject = Readonly<Record<string, unknown>>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** `undefined` when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The value at a path such as `offers.0.apr`. */
export function valueAt(root: unknown, path: string): unknown {
  let value = root;
  for (const key of path.split('.')) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = Reflect.get(value, key);
  }
  return value;
}

/** The one form of reasoning that procedure 1 knows. Later ones have used `withoutReasoning` by now. */
export function withoutThinking(text: string): string {
  const end = /<\/think(?:ing)?>/i.exec(text);
  if (end !== null) return text.slice(end.index + end[0].length);
  return /^\s*<think(?:ing)?>/i.test(text) ? '' : text;
}

/** Each outermost pair of braces, in one pass. */
function* bracedSpans(text: string): Generator<string> {
  let depth = 0;
  let start = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (inString) {
      if (character === '\\') index++;
      else if (character === '"') inString = false;
    } else if (character === '"') inString = depth > 0;
    else if (character === '{' && depth++ === 0) start = index;
    else if (character === '}' && depth > 0 && --depth === 0) yield text.slice(start, index + 1);
  }
}

/** The text as JSON, or else each JSON object that stands in it among prose and code fences. */
export function findJson(text: string): unknown[] {
  const whole = parseJson(text);
  if (whole !== undefined) return [whole];
  return [...bracedSpans(withoutThinking(text))]
    .map((span) => parseJson(span) ?? parseJson(span.replace(/,\s*([}\]])/g, '$1')))
    .filter((value) => value !== undefined);
}

/** The prose around the objects that `findJson` finds. */
export function outsideJson(text: string, standIn = '\n'): string {
  const parts: string[] = [];
  let from = 0;
  for (const span of bracedSpans(text)) {
    const start = text.indexOf(span, from);
    parts.push(text.slice(from, start));
    from = start + span.length;
  }
  return [...parts, text.slice(from)].join(standIn);
}
