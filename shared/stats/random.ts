/** Uniform on [0, 1). */
export type Random = () => number;

/** Four well-mixed words from any text, so that similar seeds give unrelated streams. */
function seedWords(text: string): [number, number, number, number] {
  const word = (basis: number): number => {
    let state = basis;
    for (let index = 0; index < text.length; index++) {
      state = Math.imul(state ^ text.charCodeAt(index), 0x9e3779b1);
      state ^= state >>> 15;
    }
    state = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return state ^ (state >>> 13);
  };
  return [word(0x243f6a88), word(0x13198a2e), word(0x299f31d0), word(0x452821e6)];
}

/** The sfc32 generator. Stored audits are replayed from their seeds, so its output must never change. */
export function seededRandom(...seed: (string | number)[]): Random {
  let [a, b, c, counter] = seedWords(seed.join('/'));
  const next = (): number => {
    const output = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + output) | 0;
    return (output >>> 0) / 2 ** 32;
  };
  for (let warmUp = 0; warmUp < 12; warmUp++) next();
  return next;
}

/** A whole number from 0 up to, but not including, `bound`. */
export const randomIndex = (bound: number, random: Random): number => Math.floor(random() * bound);

export function pick<T>(options: readonly T[], random: Random): T {
  if (options.length === 0) throw new RangeError('There is nothing to pick from');
  return options[randomIndex(options.length, random)] as T;
}

export function shuffled<T>(values: readonly T[], random: Random): T[] {
  const result = [...values];
  for (let last = result.length - 1; last > 0; last--) {
    const other = randomIndex(last + 1, random);
    [result[last], result[other]] = [result[other] as T, result[last] as T];
  }
  return result;
}

/** A standard normal draw. */
export const randomNormal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
