import { ChevronDown } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId } from 'react';

export const CONTROL_CLASS =
  'w-full rounded-md border border-line-strong bg-surface px-2.5 placeholder:text-muted focus-visible:border-accent focus-visible:outline-1 focus-visible:outline-offset-0 max-md:text-base';

interface Labelled {
  label: string;
  hint?: string;
}

function Field({ id, label, hint, children }: Labelled & { id: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex items-baseline justify-between gap-3">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {hint && <span className="text-xs text-muted">{hint}</span>}
      </div>
      {children}
    </div>
  );
}

export function TextField({ label, hint, ...input }: Labelled & ComponentProps<'input'>): ReactNode {
  const id = useId();
  return (
    <Field id={id} label={label} hint={hint}>
      <input id={id} className={`${CONTROL_CLASS} h-9`} {...input} />
    </Field>
  );
}

export function TextArea({ label, hint, className = '', ...area }: Labelled & ComponentProps<'textarea'>): ReactNode {
  const id = useId();
  return (
    <Field id={id} label={label} hint={hint}>
      <textarea id={id} dir="auto" rows={3} className={`${CONTROL_CLASS} py-2 ${className}`} {...area} />
    </Field>
  );
}

export function SelectField({ label, hint, ...select }: Labelled & ComponentProps<'select'>): ReactNode {
  const id = useId();
  return (
    <Field id={id} label={label} hint={hint}>
      <div className="relative">
        <select id={id} className={`${CONTROL_CLASS} h-9 appearance-none pr-8`} {...select} />
        <ChevronDown aria-hidden className="pointer-events-none absolute top-2.5 right-2.5 size-4 text-muted" />
      </div>
    </Field>
  );
}
