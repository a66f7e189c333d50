import type { ReactNode } from 'react';
import type { Allowance, Policy } from '../../../plan/model/team.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { Ago } from '../../ui/time.tsx';
import { useTeamChange } from './team.ts';

/** The calls that an admin chose not to be asked about again. */
export function Allowances({ project, policy }: { project?: string; policy: Policy }): ReactNode {
  const { allowances = [] } = policy;
  const remove = useTeamChange((team, gone: Allowance) =>
    team.setPolicy({ ...policy, allowances: allowances.filter((other) => other !== gone) }, project),
  );
  if (allowances.length === 0) return null;
  return (
    <>
      <ul aria-label="Calls that are not asked about" className="mt-2 space-y-2">
        {allowances.map((allowance) => (
          <li
            key={allowance.folder + allowance.action}
            className="flex items-center gap-3 rounded-md border px-2.5 py-1.5"
          >
            <div className="min-w-0 flex-1 text-xs">
              <code className="line-clamp-3 font-mono wrap-anywhere">{allowance.action}</code>
              <p className="text-muted wrap-anywhere">
                Allowed in {allowance.folder} by {allowance.by}, <Ago at={allowance.at} />
              </p>
            </div>
            <Button variant="quiet" size="small" onClick={() => remove.mutate(allowance)}>
              Remove
            </Button>
          </li>
        ))}
      </ul>
      {remove.error && <Callout tone="danger">{explain(remove.error)}</Callout>}
    </>
  );
}
