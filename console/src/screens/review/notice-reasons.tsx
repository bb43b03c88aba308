import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button';
import { Input, Select } from '../../ui/fields';

interface Props {
  readonly codes: Readonly<Record<string, string>>;
  readonly chosen: readonly string[];
  readonly onChange: (chosen: string[]) => void;
  readonly mayUseDraft: boolean;
}

export function NoticeReasons({ codes, chosen, onChange, mayUseDraft }: Props): ReactNode {
  const left = Object.entries(codes).filter(([code]) => !chosen.includes(code));
  return (
    <>
      <Select
        label="Reasons for the applicant"
        hint={`The principal one first. With none, the notice gives ${mayUseDraft ? "the draft's" : 'your reason above'}.`}
        choices={[['', 'Add a reason…'], ...left]}
        value=""
        onChange={({ target }) => onChange([...chosen, target.value])}
      />
      {chosen.length > 0 && (
        <ol className="space-y-1">
          {chosen.map((code, position) => (
            <li
              key={code}
              className="bg-sunken flex items-center justify-between gap-2 rounded-md py-1 pl-2.5 text-[13px]"
            >
              {position + 1}. {codes[code]}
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
      <Input label="A reason in your own words" name="ownReason" maxLength={500} />
    </>
  );
}
