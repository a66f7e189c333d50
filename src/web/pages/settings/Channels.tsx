import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ChannelSettings, ChannelStatus } from '../../../plan/model/channel.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { SelectField, TextField } from '../../ui/Field.tsx';
import { Ago } from '../../ui/time.tsx';
import { AskDialog } from './AskDialog.tsx';
import { SecretDialog } from './SecretDialog.tsx';
import { Loaded, SettingsSection } from './Section.tsx';
import { useTeamChange, useTeamQuery } from './team.ts';

type Kind = ChannelSettings['kind'];

const KINDS: Record<Kind, { label: string; secret?: string; chat?: string }> = {
  telegram: { label: 'Telegram', secret: 'Bot token', chat: '-1001234567890' },
  slack: { label: 'Slack', secret: 'Bot token', chat: 'C0123456789' },
  feishu: { label: 'Feishu', secret: 'App secret', chat: 'oc_…' },
  lark: { label: 'Lark', secret: 'App secret', chat: 'oc_…' },
  webhook: { label: 'Webhook' },
};

export function Channels(): ReactNode {
  const query = useTeamQuery('channels', (team) => team.channels());
  const [editing, setEditing] = useState<ChannelStatus | 'new' | null>(null);
  const action = (
    <Button onClick={() => setEditing('new')}>
      <Plus />
      Add a channel
    </Button>
  );
  return (
    <SettingsSection
      title="Channels"
      summary="A live card for each plan, and a message when something waits."
      action={action}
    >
      <Loaded query={query}>
        {(channels) =>
          channels.length === 0 ? (
            <p className="px-4 py-5 text-muted">None yet. Add Telegram, Slack, Feishu, Lark or a webhook.</p>
          ) : (
            <ul className="divide-y">
              {channels.map((channel) => (
                <ChannelRow key={channel.name} channel={channel} onEdit={() => setEditing(channel)} />
              ))}
            </ul>
          )
        }
      </Loaded>
      {editing && (
        <ChannelDialog
          channel={editing === 'new' ? undefined : editing}
          taken={query.data ?? []}
          onClose={() => setEditing(null)}
        />
      )}
    </SettingsSection>
  );
}

function ChannelRow({ channel, onEdit }: { channel: ChannelStatus; onEdit: () => void }): ReactNode {
  const { name, kind, chat, project, account, lastSentAt, lastFailure } = channel;
  const [asking, setAsking] = useState(false);
  const test = useTeamChange((team) => team.testChannel(name));
  const remove = useTeamChange((team) => team.removeChannel(name));
  const facts = [
    KINDS[kind].label,
    chat && `chat ${chat}`,
    account && `account ${account}`,
    project && `only ${project}`,
  ].filter(Boolean);
  return (
    <li className="space-y-2 px-4 py-2.5">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <div className="min-w-40 flex-1">
          <bdi className="block font-medium wrap-anywhere">{name}</bdi>
          <p role="status" className="text-xs text-muted wrap-anywhere">
            {facts.join(' · ')} ·{' '}
            {lastSentAt ? (
              <>
                last sent <Ago at={lastSentAt} />
              </>
            ) : (
              'nothing sent yet'
            )}
          </p>
        </div>
        <div className="flex gap-2 max-md:-ml-2.5 max-md:w-full">
          <Button variant="quiet" size="small" busy={test.isPending} onClick={() => test.mutate(undefined)}>
            Send a test
          </Button>
          <Button variant="quiet" size="small" onClick={onEdit}>
            Edit
          </Button>
          <Button variant="quiet" size="small" onClick={() => setAsking(true)}>
            Remove
          </Button>
        </div>
      </div>
      {test.error && <Callout tone="danger">{explain(test.error)}</Callout>}
      {lastFailure && (
        <Callout tone={lastFailure.at > (lastSentAt ?? '') ? 'danger' : 'neutral'} still={test.isIdle}>
          <p>
            Last failure, <Ago at={lastFailure.at} />: {lastFailure.text}
          </p>
        </Callout>
      )}
      {asking && (
        <AskDialog
          title={`Remove ${name}?`}
          description="Its cards stay as they are, and are no longer updated."
          verb="Remove"
          variant="danger"
          change={remove}
          onSubmit={remove.mutate}
          onClose={() => setAsking(false)}
        />
      )}
    </li>
  );
}

interface ChannelDialogProps {
  channel: ChannelStatus | undefined;
  taken: ChannelStatus[];
  onClose: () => void;
}

function ChannelDialog({ channel, taken, onClose }: ChannelDialogProps): ReactNode {
  const [kind, setKind] = useState<Kind>(channel?.kind ?? 'telegram');
  const save = useTeamChange(async (team, form: FormData) => {
    const filled = [...form].map(([field, value]) => [field, String(value).trim()]).filter(([, value]) => value);
    const { name = channel?.name, ...settings } = Object.fromEntries(filled);
    if (!channel && taken.some((other) => other.name === name))
      throw new Error(`There is a channel named ${name} already.`);
    return team.saveChannel(name, settings);
  });
  if (save.data?.secret) {
    const description = 'The receiver checks signatures with it. It is not shown again.';
    return (
      <SecretDialog title="Signing secret" description={description} secret={save.data.secret} onClose={onClose} />
    );
  }
  const { secret, chat } = KINDS[kind];
  return (
    <AskDialog
      title={channel ? `Edit ${channel.name}` : 'Add a channel'}
      description="Likely secrets in a plan are masked before anything is sent."
      verb="Save"
      change={save}
      onSubmit={(form) => save.mutate(form, { onSuccess: (saved) => saved.secret ?? onClose() })}
      onClose={onClose}
    >
      <div className="grid gap-4 md:grid-cols-2">
        {!channel && <TextField label="Name" name="name" required pattern=".*\S.*" maxLength={100} data-autofocus />}
        <SelectField label="Service" name="kind" value={kind} onChange={(event) => setKind(event.target.value as Kind)}>
          {Object.entries(KINDS).map(([value, { label }]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </SelectField>
        {secret === 'App secret' && <TextField label="App id" name="appId" required defaultValue={channel?.appId} />}
        {secret && (
          <TextField
            label={secret}
            hint={channel && 'Empty keeps it'}
            name="secret"
            type="password"
            autoComplete="off"
            required={!channel}
          />
        )}
        {chat && (
          <TextField
            label="Chat"
            hint="Where cards go by default"
            name="chat"
            placeholder={chat}
            defaultValue={channel?.chat}
          />
        )}
        {chat && <TextField label="Topic or thread" hint="Optional" name="thread" defaultValue={channel?.thread} />}
        {chat && (
          <TextField label="Agent's account" hint="Only for OpenClaw" name="account" defaultValue={channel?.account} />
        )}
        <TextField label="Only this project" hint="Optional" name="project" defaultValue={channel?.project} />
        <TextField
          label="Address"
          hint={chat && "If not the service's own"}
          name="url"
          type="url"
          required={!chat}
          defaultValue={channel?.url}
        />
        <TextField label="Proxy" hint="Optional" name="proxy" type="url" defaultValue={channel?.proxy} />
      </div>
    </AskDialog>
  );
}
