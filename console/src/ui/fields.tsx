import { useId, type ComponentProps, type ReactNode } from 'react';
import { words } from '../format';

interface Labeled {
  readonly label: string;
  readonly hint?: ReactNode;
}

interface Wiring {
  readonly id: string;
  readonly className: string;
  readonly 'aria-describedby'?: string;
}

function Field({ label, hint, control }: Labeled & { control: (wiring: Wiring) => ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className="min-w-0 space-y-1">
      <label htmlFor={id} className="block text-[13px] font-medium">
        {label}
      </label>
      {control({ id, className: 'control block', 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-soft text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Input({ label, hint, ...rest }: Labeled & ComponentProps<'input'>): ReactNode {
  return <Field label={label} hint={hint} control={(wiring) => <input {...wiring} {...rest} />} />;
}

export function TextArea({ label, hint, ...rest }: Labeled & ComponentProps<'textarea'>): ReactNode {
  return (
    <Field label={label} hint={hint} control={(wiring) => <textarea rows={3} {...wiring} {...rest} />} />
  );
}

/** A bare text is both the value and its label. */
export type Choice = string | readonly [value: string, label: string];

const pairOf = (choice: Choice): readonly [string, string] =>
  typeof choice === 'string' ? [choice, choice] : choice;

export const inWords = (values: readonly string[]): Choice[] => values.map((value) => [value, words(value)]);

type SelectProps = Labeled &
  ComponentProps<'select'> & { readonly choices: readonly Choice[]; readonly compact?: boolean };

/** A compact one has no visible label, for a toolbar or a table's row. */
export function Select({ label, hint, choices, compact, ...rest }: SelectProps): ReactNode {
  const options = choices.map(pairOf).map(([value, text]) => (
    <option key={value} value={value}>
      {text}
    </option>
  ));
  const select = (wiring: ComponentProps<'select'>): ReactNode => (
    <select {...wiring} {...rest}>
      {options}
    </select>
  );
  if (compact)
    return select({ 'aria-label': label, className: 'control min-h-7 w-auto max-w-56 py-0.5 text-[13px]' });
  return <Field label={label} hint={hint} control={select} />;
}

export function Checkbox({ label, hint, ...rest }: Labeled & ComponentProps<'input'>): ReactNode {
  return (
    <label className="flex gap-2 text-[13px]">
      <input type="checkbox" className="mt-0.5 size-4 shrink-0" {...rest} />
      <span className="min-w-0">
        {label}
        {hint && <span className="text-soft block text-xs">{hint}</span>}
      </span>
    </label>
  );
}

interface ChecklistProps extends Labeled {
  readonly choices: readonly Choice[];
  /** In the order in which they were chosen. */
  readonly chosen: readonly string[];
  readonly onChange: (chosen: string[]) => void;
}

export function Checklist({ label, hint, choices, chosen, onChange }: ChecklistProps): ReactNode {
  const toggle = (value: string): void =>
    onChange(chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value]);
  // Whatever is chosen is sent, so it stays in sight even once it is no longer offered.
  const offered = choices.map(pairOf);
  const shown = [
    ...offered,
    ...chosen.filter((value) => !offered.some(([each]) => each === value)).map(pairOf),
  ];
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 text-[13px] font-medium">{label}</legend>
      <div className="flex max-h-48 flex-wrap gap-1.5 overflow-y-auto">
        {shown.map(([value, text]) => (
          <div
            key={value}
            className="has-checked:border-accent has-checked:bg-accent-wash rounded-md border px-2 py-1"
          >
            <Checkbox label={text} checked={chosen.includes(value)} onChange={() => toggle(value)} />
          </div>
        ))}
      </div>
      {hint && <p className="text-soft mt-1 text-xs">{hint}</p>}
    </fieldset>
  );
}
