import { type ReactNode, useState } from 'react';
import { counted } from '../../../plan/text/wording.ts';
import { reloadSections } from '../../live/sections.ts';
import { Button } from '../../ui/Button.tsx';
import { TextField } from '../../ui/Field.tsx';
import { AskDialog } from './AskDialog.tsx';
import { SettingsSection } from './Section.tsx';
import { useTeamChange } from './team.ts';

const WAYS = {
  archive: {
    verb: 'Archive',
    done: 'Archived',
    days: 30,
    effect: 'They leave the inbox, and their addresses keep working.',
  },
  purge: {
    verb: 'Delete',
    done: 'Deleted',
    days: 365,
    effect: 'Their whole record is erased. Only who deleted them, and when, is kept.',
  },
};

export function OldPlans(): ReactNode {
  return (
    <SettingsSection title="Old plans" summary="Only finished plans are touched.">
      <ul className="divide-y">
        <Way way="archive" />
        <Way way="purge" />
      </ul>
    </SettingsSection>
  );
}

function Way({ way }: { way: keyof typeof WAYS }): ReactNode {
  const { verb, done, days, effect } = WAYS[way];
  const [open, setOpen] = useState(false);
  const change = useTeamChange((team, form: FormData) => team[way](Number(form.get('days'))));
  const finish = (): void => {
    setOpen(false);
    reloadSections();
  };
  return (
    <li className="flex items-center gap-3 px-4 py-2.5">
      <div className="min-w-0 flex-1">
        <p className="font-medium">{verb} old plans</p>
        <p role="status" className="text-xs text-muted">
          {change.data ? `${done} ${counted(change.data.count, 'plan')}.` : effect}
        </p>
      </div>
      <Button variant="quiet" size="small" onClick={() => setOpen(true)}>
        {verb}…
      </Button>
      {open && (
        <AskDialog
          title={`${verb} old plans`}
          description={effect}
          verb={verb}
          variant={way === 'purge' ? 'danger' : 'primary'}
          change={change}
          onSubmit={(form) => change.mutate(form, { onSuccess: finish })}
          onClose={() => setOpen(false)}
        >
          <TextField
            label="Finished more than this many days ago"
            name="days"
            type="number"
            min={0}
            required
            defaultValue={days}
          />
        </AskDialog>
      )}
    </li>
  );
}
