import { nameKey } from '../columns.js';
import { plainCode } from '../numbers.js';
import { columnVariable, type Variable } from '../variable.js';

const EXEMPT = '1111';

/** Matched against `nameKey`. */
const RATE = /^(interestrate|ratespread)$/;
const FEE = /^(totalloancosts|totalpointsandfees|originationcharges)$/;
const BLANK_IF_NONE = /^(discountpoints|lendercredits)$/;

/** One of HMDA's price columns, if this is one. Filers leave points and credits blank when there were none. */
export function hmdaCharge(name: string, index: number): Variable | undefined {
  const key = nameKey(name);
  const [isRate, isBlankIfNone] = [RATE.test(key), BLANK_IF_NONE.test(key)];
  if (!isRate && !isBlankIfNone && !FEE.test(key)) return undefined;
  const plain = columnVariable(name, index);
  return {
    ...plain,
    read(cells) {
      const text = cells[index] ?? '';
      if (text === '' && isBlankIfNone) return 0;
      // A real fee of that many dollars is written with its decimals.
      return (isRate ? plainCode(text) : text) === EXEMPT ? undefined : plain.read(cells);
    },
  };
}
