import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import type { PlannedTask } from '../../../../plan/api/planning.ts';
import { AskRow } from '../../../plan/planner/AskRow.tsx';
import { usePlannerStatus, usePlanning } from '../../../plan/planner/usePlanning.ts';
import { WorkStatus } from '../../../plan/planner/WorkStatus.tsx';
import { planPagePath } from '../../../session/address.ts';
import { callServer } from '../../../session/session.ts';
import { useDraft } from '../../../session/useDraft.ts';
import { Button } from '../../../ui/Button.tsx';
import { Callout, explain } from '../../../ui/Callout.tsx';
import { SelectField, TextArea } from '../../../ui/Field.tsx';
import { submitOnSendKey } from '../../../ui/keys.ts';

export function ModelForm(): ReactNode {
  const [, navigate] = useLocation();
  const [task, setTask] = useDraft('planner-task');
  const [kind, setKind] = useState('');
  const [depth, setDepth] = useState('');
  const { data: status } = usePlannerStatus();
  const planning = usePlanning<PlannedTask>();
  const storing = useMutation({
    mutationFn: ({ text, inventory }: PlannedTask) =>
      callServer((client) => client.submit(text ?? '', { draft: true, agent: 'Any agent', inventory })),
    onSuccess: ({ id }) => {
      setTask('');
      navigate(planPagePath(id));
    },
  });
  const { result } = planning;
  const skipped = result?.text === null ? result.triage : undefined;
  const isBusy = planning.isRunning || storing.isPending;
  const mayAsk = task.trim() !== '' && status?.isSet !== false;

  const plan = async (): Promise<void> => {
    const request = { task, kind: kind || null, depth: depth || (skipped ? 'light' : null) };
    // If only storing the plan failed, reuse the model's answer to avoid a second paid request.
    const planned = result?.text ? result : await planning.start('/planner', request);
    if (planned?.text) storing.mutate(planned);
  };

  return (
    <form
      className="space-y-4"
      onChange={() => result && planning.cancel()}
      onKeyDown={submitOnSendKey}
      onSubmit={(event) => {
        event.preventDefault();
        if (mayAsk && !isBusy) void plan();
      }}
    >
      <TextArea
        label="Task"
        rows={4}
        placeholder="Move the blog to the new host, then retire the old one"
        autoFocus
        data-autofocus
        readOnly={isBusy}
        value={task}
        onChange={(event) => setTask(event.target.value)}
      />
      <div className="grid grid-cols-2 gap-3">
        <SelectField label="Kind" disabled={isBusy} value={kind} onChange={(event) => setKind(event.target.value)}>
          <option value="">Automatic</option>
          <option value="general">General</option>
          <option value="coding">Coding</option>
        </SelectField>
        <SelectField label="Depth" disabled={isBusy} value={depth} onChange={(event) => setDepth(event.target.value)}>
          <option value="">Automatic</option>
          <option value="light">Light</option>
          <option value="standard">Standard</option>
          <option value="deep">Deep</option>
        </SelectField>
      </div>
      <AskRow planning={planning} status={status}>
        <Button type="submit" size="large" variant="primary" busy={isBusy} disabled={!mayAsk}>
          {skipped ? 'Plan it anyway' : 'Write the plan'}
        </Button>
      </AskRow>
      {skipped && <Callout tone="neutral">This needs no plan. {skipped.reasons.join(' ')}</Callout>}
      <WorkStatus work={planning} status={status} />
      {storing.error && result && <Callout tone="danger">{explain(storing.error)}</Callout>}
    </form>
  );
}
