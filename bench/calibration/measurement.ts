export interface Measurement {
  readonly scenario: string;
  readonly figure: string;
  readonly runs: number;
  readonly value: number;
  /** How to show the value. */
  readonly unit: 'share' | 'count';
  readonly atMost?: number;
  readonly atLeast?: number;
  /** Given by a run too short to measure the figure closely: how far chance alone could move it. */
  readonly samplingError?: number;
}

/** `effort` scales the number of runs: 1 is the full benchmark. */
export type Suite = (effort: number) => AsyncIterable<Measurement>;

export function outcomeOf(measurement: Measurement): 'met' | 'within sampling error of' | 'MISSED' {
  const { value, atMost = Infinity, atLeast = -Infinity, samplingError = 0 } = measurement;
  const shortfall = Math.max(value - atMost, atLeast - value);
  if (shortfall <= 0) return 'met';
  return shortfall <= samplingError ? 'within sampling error of' : 'MISSED';
}
