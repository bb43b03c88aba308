const MAX_TERMS = 5000;
const PRECISION = 1e-15;

/** Past this the t distribution is the normal one to six digits, and its own formula starts to lose them. */
const NORMAL_DEGREES = 1e7;

/** Stirling's series, after stepping up to where it is exact to double precision. */
function logGamma(x: number): number {
  if (x < 15) return logGamma(x + 1) - Math.log(x);
  const square = x * x;
  const series =
    (1 / 12 - (1 / 360 - (1 / 1260 - (1 / 1680 - 1 / 1188 / square) / square) / square) / square) / x;
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series;
}

/** b + a(1) / (b + a(2) / (b + …)), by Lentz's method. */
function continuedFraction(b: number, a: (term: number) => number): number {
  let [value, upper, lower] = [b, b, 0];
  for (let term = 1; term <= MAX_TERMS; term++) {
    lower = 1 / (b + a(term) * lower || Number.MIN_VALUE);
    upper = b + a(term) / upper || Number.MIN_VALUE;
    value *= upper * lower;
    if (Math.abs(upper * lower - 1) < PRECISION) break;
  }
  return value;
}

/** Keeps its relative precision far into the lower tail. */
export function normalCdf(z: number): number {
  if (z > 0) return 1 - normalCdf(-z);
  if (z === -Infinity) return 0;
  const density = Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
  if (z < -2) return density / continuedFraction(-z, (term) => term);
  let sum = 0;
  for (let term = z, odd = 3; Math.abs(term) > PRECISION / 100; term *= (z * z) / odd, odd += 2) sum += term;
  return 0.5 + density * sum;
}

/** The regularized incomplete beta function. */
function betaCdf(x: number, a: number, b: number): number {
  if (x <= 0) return 0;
  if (x > (a + 1) / (a + b + 2)) return 1 - betaCdf(1 - x, b, a);
  const front = Math.exp(a * Math.log(x) + b * Math.log1p(-x) + logGamma(a + b) - logGamma(a) - logGamma(b));
  const fraction = continuedFraction(1, (term) => {
    const m = Math.floor(term / 2);
    const numerator = term % 2 === 0 ? m * (b - m) : -(a + m) * (a + b + m);
    return (numerator * x) / ((a + term - 1) * (a + term));
  });
  return front / (a * fraction);
}

/** Student's t distribution. `degrees` of freedom need not be whole. */
export function tCdf(t: number, degrees: number): number {
  if (degrees > NORMAL_DEGREES) return normalCdf(t);
  const tail = betaCdf(degrees / (degrees + t * t), degrees / 2, 0.5) / 2;
  return t > 0 ? 1 - tail : tail;
}

/** Inverts a distribution that is symmetric about zero, by bisection in its precise lower tail. */
function quantile(cdf: (x: number) => number, probability: number): number {
  if (probability > 0.5) return -quantile(cdf, 1 - probability);
  if (probability <= 0) return -Infinity;
  let [low, high] = [-1, 0];
  while (cdf(low) > probability) [low, high] = [low * 2, low];
  for (let step = 0; step < 60; step++) {
    const middle = (low + high) / 2;
    if (cdf(middle) > probability) high = middle;
    else low = middle;
  }
  return high;
}

export const normalQuantile = (probability: number): number => quantile(normalCdf, probability);

export const tQuantile = (probability: number, degrees: number): number =>
  quantile((t) => tCdf(t, degrees), probability);

/** The two-sided p-value of a z statistic or, given degrees of freedom, a t statistic. */
export const twoSidedP = (statistic: number, degrees = Infinity): number =>
  2 * tCdf(-Math.abs(statistic), degrees);
