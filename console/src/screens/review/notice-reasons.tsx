import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button';
import { Input, Select } from '../../ui/fields';

interface Props {
  readonly codes: Readonly<Record<string, string>>;
  /** Codes, or the words of an earlier sign-off. */
  readonly chosen: readonly string[];
  readonly onChange: (chosen: string[]) => void;
  readonly own: string;
  readonly onOwnChange: (own: string) => void;
}

export function NoticeReasons({ codes, chosen, onChange, own, onOwnChange }: Props): ReactNode {
  const left = Object.entries(codes).filter(([code]) => code !== 'other' && !chosen.includes(code));
  return (
    <>
      <Select
        label="Reasons for the applicant"
        hint="The principal one first."
        choices={[['', 'Add a reason…'], ...left]}
        value=""
        onChange={({ target }) => onChange([...chosen, target.value])}
      />
      {chosen.length > 0 && (
        <ol className="space-y-1">
          {chosen.map((code, position) => (
            <li
              key={code}
              className="flex items-center justify-between gap-2 rounded-md border py-1 pl-2.5 text-[13px]"
            >
              {position + 1}. {codes[code] ?? code}
              <Button
                small
                look="quiet"
                icon={X}
                aria-label={`Remove reason ${position + 1}`}
                onClick={() => onChange(chosen.filter((other) => other !== code))}
              />
            </li>
          ))}
        </ol>
      )}
      <Input
        label="A reason for the applicant, in your own words"
        maxLength={500}
        autoComplete="off"
        value={own}
        onChange={({ target }) => onOwnChange(target.value)}
      />
    </>
  );
}
