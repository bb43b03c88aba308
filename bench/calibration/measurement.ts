export interface Measurement {
  readonly scenario: string;
  readonly figure: string;
  readonly runs: number;
  readonly value: number;
  /** How to show the value. */
  readonly unit: 'share' | 'count';
  readonly atMost?: number;
  readonly atLeast?: number;
}

/** `effort` scales the number of runs: 1 is the full benchmark. */
export type Suite = (effort: number) => AsyncIterable<Measurement>;

export const outcomeOf = ({
  value,
  atMost = Infinity,
  atLeast = -Infinity,
}: Measurement): 'met' | 'MISSED' => (value <= atMost && value >= atLeast ? 'met' : 'MISSED');
