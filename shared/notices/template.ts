import type { Notice, Offer } from '../review/notice-record.js';

export interface Party {
  readonly name: string;
  readonly address: string;
  readonly phone?: string;
}

export interface CreditScore {
  readonly value: number;
  readonly range: readonly [number, number];
  readonly date: string;
  readonly factors: readonly string[];
}

export interface NoticeFacts extends Pick<Notice, 'date' | 'dueOn' | 'reasons'> {
  readonly caseId: string;
  readonly amountRequested?: number;
  /** Present for a counteroffer. */
  readonly offer?: Offer;
  readonly creditor: Party;
  readonly agency: Party;
  readonly applicant: Partial<Party>;
  readonly creditReport?: { readonly bureau: Party; readonly score?: CreditScore };
}

type Section = Notice['sections'][number];
type Block = Section['blocks'][number];

/** Prescribed by 12 CFR 1002.9(b)(1). The agency's name and address follow it. */
const ECOA_STATEMENT =
  'The Federal Equal Credit Opportunity Act prohibits creditors from discriminating against credit applicants on ' +
  'the basis of race, color, religion, national origin, sex, marital status, age (provided the applicant has the ' +
  "capacity to enter into a binding contract); because all or part of the applicant's income derives from any " +
  'public assistance program; or because the applicant has in good faith exercised any right under the Consumer ' +
  'Credit Protection Act. The Federal agency that administers compliance with this law concerning this creditor is:';

const longDate = (day: string): string =>
  new Date(day).toLocaleDateString('en-US', { dateStyle: 'long', timeZone: 'UTC' });

const dollars = (amount: number): string =>
  amount.toLocaleString('en-US', {
    style: 'currency',
    currency: 'USD',
    minimumFractionDigits: Number.isInteger(amount) ? 0 : 2,
  });

/** One line of print. Control characters, and those that would reorder the text around them, are dropped. */
const tidy = (text: string): string =>
  text
    .normalize('NFC')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[\p{Bidi_Control}\u00AD\u200B]/gu, '')
    .trim();

const linesOf = ({ name = '', address = '', phone }: Partial<Party>): string[] =>
  [name, ...address.split(/[\r\n]/), phone === undefined ? '' : `Telephone: ${phone}`]
    .map(tidy)
    .filter(Boolean);

const block = (style: Block['style'], ...lines: (string | false)[]): Block => ({
  style,
  lines: lines.filter((line) => line !== false).map(tidy),
});

function actionSection({ offer }: NoticeFacts): Section {
  const heading = 'Action taken';
  if (!offer) {
    return {
      heading,
      blocks: [
        block('paragraphs', 'Thank you for your application. We have denied your request for credit.'),
      ],
    };
  }
  const { amount, rate, terms } = offer;
  const blocks = [
    block(
      'paragraphs',
      'Thank you for your application. We cannot give you credit on the terms that you asked for. We offer it on these terms instead:',
    ),
    block(
      'indented',
      amount !== undefined && `Amount: ${dollars(amount)}`,
      rate !== undefined && `Interest rate: ${rate}%`,
      terms ?? false,
    ),
    block(
      'paragraphs',
      'If you do not accept this counteroffer, your request for credit is denied, and this is your notice of that action.',
    ),
  ];
  return { heading, blocks };
}

/** What the Fair Credit Reporting Act, section 615(a), adds. */
function creditReportSection({ bureau, score }: NonNullable<NoticeFacts['creditReport']>): Section {
  const blocks = [
    block(
      'paragraphs',
      'We based this decision, wholly or in part, on a report from this consumer reporting agency:',
    ),
    block('indented', ...linesOf(bureau)),
    block(
      'paragraphs',
      'That agency did not make our decision, and cannot tell you why we made it. Under the Fair Credit Reporting Act, ' +
        'you have the right to a free copy of your report if you ask the agency within 60 days of receiving this notice. ' +
        'You also have the right to dispute with the agency anything in the report that is inaccurate or incomplete.',
    ),
  ];
  if (score) {
    const { value, range, date, factors } = score;
    blocks.push(
      block(
        'paragraphs',
        `We also used a credit score from that agency. On ${longDate(date)} your score was ${value}, on a scale from ` +
          `${range[0]} to ${range[1]}. These were the key factors that lowered it:`,
      ),
      block('numbered', ...factors),
    );
  }
  return { heading: 'Use of your credit report', blocks };
}

/** The fixed wording of a notice. Nothing that a model wrote goes into it. */
export function fillTemplate(facts: NoticeFacts): Notice {
  const { date, dueOn, amountRequested, creditReport } = facts;
  const reasons = facts.reasons.map(tidy);
  const details = {
    Date: longDate(date),
    Application: tidy(facts.caseId),
    'Amount requested': amountRequested === undefined ? '' : dollars(amountRequested),
    'Notice due by': longDate(dueOn),
  };
  return {
    title: facts.offer ? 'Notice of Counteroffer and Adverse Action' : 'Notice of Adverse Action',
    date,
    dueOn,
    creditor: linesOf(facts.creditor),
    applicant: linesOf(facts.applicant),
    details: Object.entries(details).flatMap(([label, value]) => (value === '' ? [] : [{ label, value }])),
    reasons,
    sections: [
      actionSection(facts),
      {
        heading: `Principal reason${reasons.length === 1 ? '' : 's'} for this action`,
        blocks: [block('numbered', ...reasons)],
      },
      ...(creditReport ? [creditReportSection(creditReport)] : []),
      {
        heading: 'Your rights under the Equal Credit Opportunity Act',
        blocks: [block('paragraphs', ECOA_STATEMENT), block('indented', ...linesOf(facts.agency))],
      },
    ],
  };
}
