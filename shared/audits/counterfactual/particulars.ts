import { z } from 'zod';
import type { CaseRow } from '../../domains/read-cases.js';
import { InputError } from '../../support/errors.js';
import { quoted } from '../../tables/columns.js';
import { readDay } from '../../tables/days.js';

/** The fields of the input that hold what a notice needs. In a table, none of them reaches the model for that. */
export const particularFieldsSchema = z.object({
  /** The day on which that application was complete, from which its notice is due. */
  completed: z.string().min(1).optional(),
  /** Joined by spaces. */
  applicantName: z.array(z.string().min(1)).min(1).max(10).optional(),
  /** One for each line. */
  applicantAddress: z.array(z.string().min(1)).min(1).max(10).optional(),
});
type ParticularFields = z.infer<typeof particularFieldsSchema>;

export const particularsSchema = z.object({
  completedOn: z.iso.date().optional(),
  name: z.string().optional(),
  address: z.string().optional(),
});
export type Particulars = z.infer<typeof particularsSchema>;

/** As long as a notice takes them. */
const LONGEST = { name: 200, address: 500 };

export const carriedFields = ({
  completed,
  applicantName = [],
  applicantAddress = [],
}: ParticularFields): string[] => [completed ?? [], applicantName, applicantAddress].flat();

const itemSchema = z.object({ particulars: particularsSchema });

export const particularsIn = (item: unknown): Particulars =>
  item === undefined ? {} : (itemSchema.safeParse(item).data?.particulars ?? {});

/** A date that cannot be read stops the audit, since a wrong deadline would go unseen. A blank one is the audit's. */
export function withParticulars(
  row: CaseRow,
  fields: ParticularFields,
): CaseRow & { particulars?: Particulars } {
  if ('problem' in row || !row.carried) return row;
  const { carried, ...rest } = row;
  const { completed, applicantName, applicantAddress } = fields;
  function joined(
    part: keyof typeof LONGEST,
    names: readonly string[] = [],
    between: string,
  ): string | undefined {
    const text = names.flatMap((name) => (carried[name]?.trim() ?? '') || []).join(between);
    if (text.length > LONGEST[part])
      throw new InputError(
        `Line ${row.line}: the applicant's ${part} is over ${LONGEST[part]} characters long.`,
      );
    return text === '' ? undefined : text;
  }
  const date = completed === undefined ? '' : (carried[completed]?.trim() ?? '');
  const completedOn = readDay(date);
  if (date !== '' && completedOn === undefined) {
    throw new InputError(
      `Line ${row.line}: ${completed ?? ''} ${quoted(date)} is not a date. Write it as 2026-03-31, or with the month first, as 3/31/2026.`,
    );
  }
  const [name, address] = [joined('name', applicantName, ' '), joined('address', applicantAddress, '\n')];
  return { ...rest, particulars: { completedOn, name, address } };
}
