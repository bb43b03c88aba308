import type { ReactNode } from 'react';
import type { Action } from '../api/queries';
import { Button } from './button';
import { Problem } from './states';

/** A form's values by name. A blank field is absent. */
export type Values = Readonly<Partial<Record<string, string>>>;

export function valuesOf(form: HTMLFormElement): Values {
  const filled = [...new FormData(form)].filter((entry): entry is [string, string] => entry[1] !== '');
  return Object.fromEntries(filled);
}

export const numberIn = (value: string | undefined): number | undefined =>
  value === undefined ? undefined : Number(value);

interface FormProps<Reply> {
  readonly action: Action<Values, Reply>;
  readonly submit: string;
  /** Whether the button takes the form's whole width. */
  readonly wide?: boolean;
  readonly children: ReactNode;
}

/** What was typed stays if the server refuses it. Ctrl+Enter submits from any field. */
export function Form<Reply>({ action, submit, wide, children }: FormProps<Reply>): ReactNode {
  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (!action.isPending) action.mutate(valuesOf(event.currentTarget));
      }}
      onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
        if (key === 'Enter' && (ctrlKey || metaKey)) currentTarget.requestSubmit();
      }}
    >
      {children}
      <Problem error={action.error} />
      <Button type="submit" look="primary" busy={action.isPending} className={wide ? 'w-full' : ''}>
        {submit}
      </Button>
    </form>
  );
}
