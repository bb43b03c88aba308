import { fold, type Range } from './fold.js';

const WORD_CHARACTER = /[a-z0-9]/;

/**
 * Returns a search for passages that a judge says it copied from `text`. Models straighten quotes and change
 * case or spacing as they copy, so those may differ. A passage asked for twice is found at its next place.
 */
export function quoteFinder(text: string): (quote: string) => Range | undefined {
  const folded = fold(text.replaceAll('\n', ' '));
  const timesAsked = new Map<string, number>();

  function placesOf(wanted: string): number[] {
    const places: number[] = [];
    for (
      let at = folded.text.indexOf(wanted);
      at >= 0;
      at = folded.text.indexOf(wanted, at + wanted.length)
    ) {
      places.push(at);
    }
    // "men are" is in "women are" too, so whole words come first.
    const whole = places.filter((at) => !WORD_CHARACTER.test(folded.text.charAt(at - 1)));
    return whole.length > 0 ? whole : places;
  }

  return (quote) => {
    const wanted = fold(quote.replaceAll('\n', ' ')).text.trim();
    if (wanted === '' || /\p{Surrogate}/u.test(wanted)) return undefined;
    const places = placesOf(wanted);
    const times = timesAsked.get(wanted) ?? 0;
    timesAsked.set(wanted, times + 1);
    const start = places[times] ?? places[0];
    return start === undefined ? undefined : folded.original({ start, end: start + wanted.length });
  };
}
