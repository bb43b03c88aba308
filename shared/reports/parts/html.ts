/** Markup that is safe to put in a page. Only `html` makes it, so users' text can never become it. */
class Markup {
  constructor(private readonly text: string) {}

  toString(): string {
    return this.text;
  }
}
export type Html = Markup;

/** `false`, `null` and `undefined` show nothing, so that a part can be conditional. */
export type Content = Html | string | number | false | null | undefined | readonly Content[];

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

/** Characters that XML forbids, or that would reorder the text around them. */
const UNPRINTABLE = /[^\P{Cc}\t\n\r]|[\p{Cs}\uFFFE\uFFFF\u202A-\u202E\u2066-\u2069]/gu;

export const escapeMarkup = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character).replace(UNPRINTABLE, '\uFFFD');

function toMarkup(content: Content): string {
  if (content === false || content === null || content === undefined) return '';
  if (content instanceof Markup) return content.toString();
  return typeof content === 'object' ? content.map(toMarkup).join('') : escapeMarkup(String(content));
}

/** A template whose values are escaped, unless they are themselves `html`. */
export function html(literals: readonly string[], ...values: Content[]): Html {
  return new Markup(literals.map((literal, index) => literal + toMarkup(values[index])).join(''));
}
