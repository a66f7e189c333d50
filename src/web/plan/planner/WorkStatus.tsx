import { Dot, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { type PlannerStatus, PlanningError } from '../../../plan/api/planning.ts';
import { Callout, explain } from '../../ui/Callout.tsx';
import type { Work } from './usePlanning.ts';

function Failure({ error }: { error: unknown }): ReactNode {
  const { faults = [], raw = '' } = error instanceof PlanningError ? error : {};
  return (
    <>
      <Callout tone="danger">
        <p className="font-medium">{explain(error)}</p>
        {faults.length > 0 && (
          <ul className="list-disc space-y-1 pl-4">
            {faults.map((fault, position) => (
              <li key={position}>{fault}</li>
            ))}
          </ul>
        )}
      </Callout>
      {raw && (
        <label className="block font-medium">
          The model’s last answer
          <textarea
            readOnly
            rows={6}
            value={raw}
            className="mt-1.5 block w-full rounded-lg border bg-canvas px-3 py-2 font-mono text-xs font-normal"
          />
        </label>
      )}
    </>
  );
}

/** What the model is doing, why it failed, or how to set one. */
export function WorkStatus({ work, status }: { work: Work<unknown>; status: PlannerStatus | undefined }): ReactNode {
  const lines = work.progress.length > 0 ? work.progress : ['Starting.'];
  return (
    <>
      {status?.isSet === false && (
        <Callout tone="neutral">
          <p>{status.detail}</p>
          <p>These belong in the server’s environment, so restart it afterwards.</p>
        </Callout>
      )}
      {work.isRunning && (
        <div role="log" aria-label="Progress" className="space-y-1.5 rounded-lg border bg-canvas px-3 py-2.5">
          {lines.map((line, position) => {
            const isLast = position === lines.length - 1;
            return (
              <p key={position} className={`flex gap-2 wrap-anywhere ${isLast ? '' : 'text-muted'}`}>
                {isLast ? (
                  <LoaderCircle className="mt-0.5 text-accent motion-safe:animate-spin" />
                ) : (
                  <Dot className="mt-0.5" />
                )}
                {line}
              </p>
            );
          })}
        </div>
      )}
      {work.error !== undefined && <Failure error={work.error} />}
    </>
  );
}
