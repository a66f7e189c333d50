import { LoaderCircle } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

const VARIANTS = {
  primary: 'border-transparent bg-accent text-on-accent shadow-control hover:brightness-110',
  caution: 'border-transparent bg-hazard text-on-hazard shadow-control hover:brightness-110',
  danger: 'border-transparent bg-danger text-surface shadow-control hover:brightness-110',
  plain: 'border-line-strong/70 bg-raised text-ink shadow-control hover:bg-sunken',
  quiet: 'border-transparent text-muted hover:bg-sunken hover:text-ink',
};

const SIZES = {
  small: 'h-7 px-2.5',
  medium: 'h-8 px-3 max-md:h-10',
  large: 'h-9 px-4 max-md:h-10',
  icon: 'size-8 max-md:size-10',
};

export type ButtonVariant = keyof typeof VARIANTS;

interface ButtonProps extends ComponentProps<'button'> {
  variant?: ButtonVariant;
  size?: keyof typeof SIZES;
  /** Ignores clicks but keeps the focus, which `disabled` would drop. */
  busy?: boolean;
}

export function buttonClass(variant: ButtonVariant = 'plain', size: keyof typeof SIZES = 'medium'): string {
  return `inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border font-medium whitespace-nowrap disabled:pointer-events-none disabled:opacity-45 ${VARIANTS[variant]} ${SIZES[size]}`;
}

export function Button({ variant, size, busy, className = '', children, onClick, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`${buttonClass(variant, size)} ${className}`}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy && <LoaderCircle className="motion-safe:animate-spin" />}
      {children}
    </button>
  );
}
