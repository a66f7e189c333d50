import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { foldAll } from '../../../../plan/events/fold.ts';
import type { PlanState } from '../../../../plan/model/state.ts';
import { copyAsDraft, createDraft } from '../../../plan/draft/create-draft.ts';
import { planPagePath } from '../../../session/address.ts';
import { callServer } from '../../../session/session.ts';
import { useDraft } from '../../../session/useDraft.ts';
import { Button } from '../../../ui/Button.tsx';
import { Callout, explain } from '../../../ui/Callout.tsx';
import { TextField } from '../../../ui/Field.tsx';
import { TEMPLATES } from './templates.ts';

const RUNS_OFFERED = 4;

async function stateOf(id: string): Promise<PlanState> {
  for (let state: PlanState | null = null; ; ) {
    const after: number = state?.seq ?? 0;
    const { events, hasMore } = await callServer((client) => client.events(id, { after }));
    state = foldAll(events, state);
    if (!hasMore) return state;
  }
}

interface StartsProps {
  legend: string;
  starts: readonly { key: string; name: string; hint: string }[];
  chosen: string;
  onChoose(key: string): void;
}

function Starts({ legend, starts, chosen, onChoose }: StartsProps): ReactNode {
  if (starts.length === 0) return null;
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 font-medium">{legend}</legend>
      <div className="grid grid-cols-1 gap-2 sm:grid-cols-2">
        {starts.map(({ key, name, hint }) => (
          <label
            key={key}
            className="flex cursor-pointer items-center gap-2.5 rounded-lg border px-3 py-2 hover:bg-sunken has-checked:border-accent has-checked:bg-accent-soft"
          >
            <input
              type="radio"
              name="start"
              className="size-4 shrink-0 accent-accent"
              checked={key === chosen}
              onChange={() => onChoose(key)}
            />
            <span className="min-w-0">
              <span dir="auto" className="block truncate font-medium">
                {name}
              </span>
              <span className="block truncate text-xs text-muted">{hint}</span>
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function TemplateForm(): ReactNode {
  const [, navigate] = useLocation();
  const [title, setTitle] = useDraft('new-plan-title');
  const [start, setStart] = useState('Blank');
  const runs = useQuery({
    queryKey: ['runs to copy'],
    gcTime: 0,
    queryFn: () => callServer((client) => client.list({ section: 'finished', limit: RUNS_OFFERED })),
  });
  const creating = useMutation({
    mutationFn: async () => {
      const template = TEMPLATES.find(({ name }) => name === start);
      if (!template) return copyAsDraft(await stateOf(start), title.trim() || undefined);
      const unnamed = template.plan.steps.length > 0 ? template.name : 'Untitled plan';
      return createDraft(JSON.stringify({ title: title.trim() || unnamed, ...template.plan }));
    },
    onSuccess: ({ id }) => {
      setTitle('');
      navigate(planPagePath(id));
    },
  });
  const copies = (runs.data?.plans ?? []).map(({ id, title: name, status, agent }) => ({
    key: id,
    name,
    hint: `${agent}, ${status}`,
  }));

  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (!creating.isPending) creating.mutate();
      }}
    >
      <TextField
        label="Title"
        dir="auto"
        autoFocus
        data-autofocus
        value={title}
        onChange={(event) => setTitle(event.target.value)}
      />
      <Starts
        legend="Start from"
        starts={TEMPLATES.map((each) => ({ ...each, key: each.name }))}
        chosen={start}
        onChoose={setStart}
      />
      <Starts legend="Or copy a finished plan" starts={copies} chosen={start} onChoose={setStart} />
      <div className="flex justify-end">
        <Button type="submit" size="large" variant="primary" busy={creating.isPending}>
          Create draft
        </Button>
      </div>
      {creating.error && <Callout tone="danger">{explain(creating.error)}</Callout>}
    </form>
  );
}
