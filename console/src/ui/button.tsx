import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Link } from 'react-router';

const LOOKS = {
  primary: 'border-accent bg-accent text-on-accent hover:opacity-90',
  plain: 'bg-card hover:bg-sunken shadow-xs',
  quiet: 'text-soft hover:bg-sunken hover:text-ink border-transparent',
  danger: 'bg-card text-bad hover:bg-bad-wash shadow-xs',
};

interface Styling {
  readonly look?: keyof typeof LOOKS;
  readonly small?: boolean;
  readonly icon?: LucideIcon;
}

const classes = ({ look = 'plain', small }: Styling, extra = ''): string =>
  `inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border font-medium whitespace-nowrap disabled:opacity-50 ${small ? 'h-7 px-2 text-xs' : 'h-9 px-3'} ${LOOKS[look]} ${extra}`;

type ButtonProps = Styling & ComponentProps<'button'> & { readonly busy?: boolean };

export function Button({
  look,
  small,
  icon,
  busy,
  disabled,
  className,
  children,
  onClick,
  ...rest
}: ButtonProps): ReactNode {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      className={classes({ look, small }, className)}
      disabled={busy === true || disabled}
      onClick={(event) => {
        // On a quick server, the first click's work is over before the second click of a pair lands.
        if (busy !== undefined && event.detail > 1) event.preventDefault();
        else onClick?.(event);
      }}
      {...rest}
    >
      {Icon && <Icon aria-hidden size={small ? 14 : 16} className={busy ? 'motion-safe:animate-spin' : ''} />}
      {children}
    </button>
  );
}

export function LinkButton({
  look,
  small,
  icon: Icon,
  children,
  ...rest
}: Styling & ComponentProps<typeof Link>): ReactNode {
  return (
    <Link className={classes({ look, small })} {...rest}>
      {Icon && <Icon aria-hidden size={small ? 14 : 16} />}
      {children}
    </Link>
  );
}
