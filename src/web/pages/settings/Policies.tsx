import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Depth } from '../../../plan/model/schema.ts';
import type { Policy } from '../../../plan/model/team.ts';
import { counted, listed } from '../../../plan/text/wording.ts';
import { Button } from '../../ui/Button.tsx';
import { SelectField, TextArea, TextField } from '../../ui/Field.tsx';
import { Allowances } from './Allowances.tsx';
import { AskDialog } from './AskDialog.tsx';
import { Loaded, SettingsSection } from './Section.tsx';
import { useTeamChange, useTeamQuery } from './team.ts';

/** `project` is undefined for the server, and empty for one that has yet to be named. */
interface Scoped {
  project?: string;
  policy: Policy;
}

/** In the largest unit that is exact. */
function spanOf(minutes: number): string {
  if (minutes % (24 * 60) === 0) return counted(minutes / (24 * 60), 'day');
  return minutes % 60 === 0 ? counted(minutes / 60, 'hour') : counted(minutes, 'minute');
}

function sentencesFor(policy: Policy): string[] {
  const { minDepth, confirmTools = [], confirmCommands = [], remindAfterMinutes, deadlineMinutes } = policy;
  const confirmed = [...confirmTools, ...confirmCommands].map((pattern) => `“${pattern}”`);
  const allowed = [...(policy.allowTools ?? []), ...(policy.allowCommands ?? [])].map((pattern) => `“${pattern}”`);
  return [
    minDepth === 'deep' ? 'Every plan is reviewed.' : minDepth === 'standard' && 'Plans are at least standard.',
    confirmed.length > 0 && `Always confirm ${listed(confirmed)}.`,
    allowed.length > 0 && `Don't ask about ${listed(allowed)}.`,
    policy.twoReviewers && 'Irreversible steps take two reviewers.',
    policy.holdToPlan && "Changes outside a plan's files wait.",
    remindAfterMinutes && `Remind after ${spanOf(remindAfterMinutes)}.`,
    deadlineMinutes && `Refuse after ${spanOf(deadlineMinutes)}.`,
  ].filter((sentence) => typeof sentence === 'string');
}

function policyIn(form: FormData): Policy {
  const text = (name: string): string => String(form.get(name) ?? '').trim();
  const lines = (name: string): string[] | undefined => (text(name) ? text(name).split(/\s*\n\s*/) : undefined);
  return {
    minDepth: (text('minDepth') || undefined) as Depth | undefined,
    confirmTools: lines('confirmTools'),
    confirmCommands: lines('confirmCommands'),
    allowTools: lines('allowTools'),
    allowCommands: lines('allowCommands'),
    twoReviewers: form.has('twoReviewers') || undefined,
    holdToPlan: form.has('holdToPlan') || undefined,
    remindAfterMinutes: text('remindAfterMinutes') ? Number(text('remindAfterMinutes')) : undefined,
    deadlineMinutes: text('deadlineMinutes') ? Number(text('deadlineMinutes')) : undefined,
  };
}

export function PolicySettings(): ReactNode {
  const query = useTeamQuery('policies', (team) => team.policies());
  const [editing, setEditing] = useState<Scoped | null>(null);
  const action = (
    <Button onClick={() => setEditing({ project: '', policy: {} })}>
      <Plus />
      Add a project
    </Button>
  );
  return (
    <SettingsSection
      title="Policies"
      summary="A project's policy adds to the server's. No policy approves a plan, or confirms one of its steps."
      action={action}
    >
      <Loaded query={query}>
        {({ server, projects }) => (
          <ul className="divide-y">
            {[{ policy: server }, ...projects].map((scoped: Scoped) => (
              <li key={scoped.project ?? ''} className="flex items-center gap-3 px-4 py-2.5">
                <div className="min-w-0 flex-1">
                  <bdi className="block truncate font-medium">{scoped.project ?? 'All projects'}</bdi>
                  <p className="text-xs text-muted wrap-anywhere">
                    {sentencesFor(scoped.policy).join(' ') ||
                      (scoped.policy.allowances?.length ? '' : 'No policy is set.')}
                  </p>
                  <Allowances {...scoped} />
                </div>
                <Button variant="quiet" size="small" onClick={() => setEditing(scoped)}>
                  Edit
                </Button>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      {editing && <PolicyDialog {...editing} taken={query.data?.projects ?? []} onClose={() => setEditing(null)} />}
    </SettingsSection>
  );
}

function PolicyDialog({
  project,
  policy,
  taken,
  onClose,
}: Scoped & { taken: Scoped[]; onClose: () => void }): ReactNode {
  const save = useTeamChange(async (team, form: FormData) => {
    const name = project === '' ? String(form.get('project')).trim() : project;
    if (project === '' && taken.some((other) => other.project === name))
      throw new Error(`${name} has a policy. Edit that one.`);
    return team.setPolicy({ ...policyIn(form), allowances: policy.allowances }, name);
  });
  const minutes = { type: 'number', min: 0, step: 'any', hint: 'Minutes' };
  return (
    <AskDialog
      title={project === '' ? 'Policy for a project' : `Policy for ${project ?? 'all projects'}`}
      description="The depth applies from a plan's next revision, and the rest at once. Leave a field empty to ask nothing."
      verb="Save"
      change={save}
      onSubmit={(form) => save.mutate(form, { onSuccess: onClose })}
      onClose={onClose}
    >
      {project === '' && <TextField label="Project" name="project" required pattern=".*\S.*" data-autofocus />}
      <SelectField
        label="Least depth"
        name="minDepth"
        defaultValue={policy.minDepth === 'light' ? '' : policy.minDepth}
      >
        <option value="">As each plan says</option>
        <option value="standard">Standard</option>
        <option value="deep">Deep: every plan is reviewed</option>
      </SelectField>
      <div className="grid gap-4 md:grid-cols-2">
        <TextArea
          label="Tools to confirm"
          hint="One a line"
          name="confirmTools"
          placeholder="terraform"
          defaultValue={policy.confirmTools?.join('\n')}
        />
        <TextArea
          label="Commands to confirm"
          hint="* is anything"
          name="confirmCommands"
          placeholder="kubectl * --context prod"
          defaultValue={policy.confirmCommands?.join('\n')}
        />
        <TextArea
          label="Tools not to ask about"
          hint="One a line"
          name="allowTools"
          placeholder="mcp__scratch__delete_*"
          defaultValue={policy.allowTools?.join('\n')}
        />
        <TextArea
          label="Commands not to ask about"
          hint="The whole command"
          name="allowCommands"
          placeholder="dropdb shop_test_*"
          defaultValue={policy.allowCommands?.join('\n')}
        />
        <TextField
          label="Remind after"
          name="remindAfterMinutes"
          defaultValue={policy.remindAfterMinutes}
          {...minutes}
        />
        <TextField
          label="Refuse if unanswered for"
          name="deadlineMinutes"
          defaultValue={policy.deadlineMinutes}
          {...minutes}
        />
      </div>
      <label className="flex min-h-6 items-center gap-2">
        <input
          type="checkbox"
          name="twoReviewers"
          defaultChecked={policy.twoReviewers}
          className="size-4 accent-accent"
        />
        Irreversible steps take two different reviewers
      </label>
      <label className="flex min-h-6 items-center gap-2">
        <input type="checkbox" name="holdToPlan" defaultChecked={policy.holdToPlan} className="size-4 accent-accent" />A
        change outside a plan's files waits for a yes
      </label>
    </AskDialog>
  );
}
