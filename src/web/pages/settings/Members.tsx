import { KeyRound, UserPlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Role } from '../../../plan/model/schema.ts';
import type { Member } from '../../../plan/model/team.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { SelectField, TextField } from '../../ui/Field.tsx';
import { Ago } from '../../ui/time.tsx';
import { AskDialog } from './AskDialog.tsx';
import { SecretDialog } from './SecretDialog.tsx';
import { Loaded, SettingsSection } from './Section.tsx';
import { useTeamChange, useTeamQuery } from './team.ts';

const LINK_TERMS =
  'Send it to them yourself. It signs in one browser, once, within seven days, and is not shown again.';

export function People(): ReactNode {
  const [open, setOpen] = useState(false);
  const action = (
    <Button onClick={() => setOpen(true)}>
      <UserPlus />
      Invite
    </Button>
  );
  return (
    <SettingsSection
      title="People"
      summary="Every decision is recorded under the name of whoever made it."
      action={action}
    >
      <MemberList isListed={({ kind }) => kind !== 'token'} empty="Nobody has been invited yet." />
      {open && <InviteDialog onClose={() => setOpen(false)} />}
    </SettingsSection>
  );
}

export function Tokens(): ReactNode {
  const [open, setOpen] = useState(false);
  const action = (
    <Button onClick={() => setOpen(true)}>
      <KeyRound />
      New token
    </Button>
  );
  return (
    <SettingsSection
      title="Tokens"
      summary="An agent's token submits plans and reports work. It can never decide."
      action={action}
    >
      <MemberList
        isListed={({ kind }) => kind === 'token'}
        empty="No named tokens yet. Agents on the server's own machine need none."
      />
      {open && <TokenDialog onClose={() => setOpen(false)} />}
    </SettingsSection>
  );
}

function revokedLast(one: Member, other: Member): number {
  return Number(Boolean(one.revokedAt)) - Number(Boolean(other.revokedAt));
}

function MemberList({ isListed, empty }: { isListed: (member: Member) => boolean; empty: string }): ReactNode {
  return (
    <Loaded query={useTeamQuery('members', (team) => team.members())}>
      {(members) =>
        members.some(isListed) ? (
          <ul className="divide-y">
            {members
              .filter(isListed)
              .sort(revokedLast)
              .map((member) => (
                <MemberRow key={member.id} member={member} />
              ))}
          </ul>
        ) : (
          <p className="px-4 py-5 text-muted">{empty}</p>
        )
      }
    </Loaded>
  );
}

function MemberRow({ member }: { member: Member }): ReactNode {
  const { id, name, role, kind, project, revokedAt } = member;
  const [asking, setAsking] = useState(false);
  const revoke = useTeamChange((team) => team.revoke(id));
  const link = useTeamChange((team) => team.inviteAgain(id));
  return (
    <li className="space-y-2 px-4 py-2.5">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <div className="min-w-40 flex-1">
          <bdi className={`block font-medium wrap-anywhere ${revokedAt ? 'text-muted' : ''}`}>{name}</bdi>
          <p className="text-xs text-muted wrap-anywhere">
            <span className="capitalize">{role}</span>
            {project && ` · only ${project}`} · {kind === 'oidc' ? 'first signed in' : `added by ${member.createdBy}`}{' '}
            <Ago at={member.createdAt} />
          </p>
        </div>
        {revokedAt && <Badge>Revoked</Badge>}
        {!revokedAt && kind === 'invited' && (
          <Button variant="quiet" size="small" busy={link.isPending} onClick={() => link.mutate(undefined)}>
            New link
          </Button>
        )}
        {!revokedAt && (
          <Button variant="quiet" size="small" onClick={() => setAsking(true)}>
            Revoke
          </Button>
        )}
      </div>
      {link.error && <Callout tone="danger">{explain(link.error)}</Callout>}
      {link.data && (
        <SecretDialog
          title={`Link for ${name}`}
          description={LINK_TERMS}
          secret={link.data.link}
          onClose={link.reset}
        />
      )}
      {asking && !revokedAt && (
        <AskDialog
          title={`Revoke ${name}?`}
          description="Their access ends now, open pages, waits and share links included, and cannot be given back. What they did stays on record."
          verb="Revoke"
          variant="danger"
          change={revoke}
          onSubmit={revoke.mutate}
          onClose={() => setAsking(false)}
        />
      )}
    </li>
  );
}

function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const invite = useTeamChange((team, form: FormData) =>
    team.invite({ name: String(form.get('name')), role: form.get('role') as Role }),
  );
  if (invite.data) {
    return (
      <SecretDialog
        title={`Link for ${invite.data.member.name}`}
        description={LINK_TERMS}
        secret={invite.data.link}
        onClose={onClose}
      />
    );
  }
  return (
    <AskDialog
      title="Invite a person"
      description="You get a link to send them."
      verb="Make link"
      change={invite}
      onSubmit={invite.mutate}
      onClose={onClose}
    >
      <TextField label="Name" name="name" required maxLength={100} data-autofocus />
      <SelectField label="Role" name="role">
        <option value="reviewer">Reviewer: decides and edits</option>
        <option value="viewer">Viewer: only reads</option>
        <option value="admin">Admin: also changes these settings</option>
      </SelectField>
    </AskDialog>
  );
}

function TokenDialog({ onClose }: { onClose: () => void }): ReactNode {
  const create = useTeamChange((team, form: FormData) =>
    team.createToken({ name: String(form.get('name')), project: String(form.get('project')).trim() || undefined }),
  );
  if (create.data) {
    const description = 'Give it to the agent as PLANHOLD_TOKEN. It is not shown again.';
    return (
      <SecretDialog
        title={`Token for ${create.data.member.name}`}
        description={description}
        secret={create.data.token}
        onClose={onClose}
      />
    );
  }
  return (
    <AskDialog
      title="New agent token"
      description="Its plans appear under this name."
      verb="Make token"
      change={create}
      onSubmit={create.mutate}
      onClose={onClose}
    >
      <TextField label="Name" name="name" required maxLength={100} data-autofocus />
      <TextField label="Project" hint="Optional: it then sees no other" name="project" maxLength={500} />
    </AskDialog>
  );
}
