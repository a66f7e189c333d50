import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { CopyField } from '../../ui/CopyField.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { SelectField } from '../../ui/Field.tsx';
import { callRecords } from './call-records.ts';
import { GuestTexts } from './GuestTexts.tsx';

const LIFETIMES = { 'An hour': 1, 'A day': 24, 'A week': 168, '30 days': 720 };

export function ShareDialog({ plan, onClose }: { plan: string; onClose: () => void }): ReactNode {
  const [hours, setHours] = useState(LIFETIMES['A week']);
  const shares = useQuery({
    queryKey: ['shares', plan],
    queryFn: () => callRecords((client) => client.shares(plan)),
    gcTime: 0,
  });
  const onSettled = (): Promise<unknown> => shares.refetch();
  const create = useMutation({ mutationFn: () => callRecords((client) => client.share(plan, hours)), onSettled });
  const revoke = useMutation({
    mutationFn: (id: string) => callRecords((client) => client.unshare(plan, id)),
    onSettled,
  });
  const error = create.error ?? revoke.error ?? shares.error;
  const link = create.data?.id === revoke.variables ? undefined : create.data?.url;
  return (
    <Dialog
      title="Share this run"
      description="Whoever has the link and can reach this server sees this one plan, live and read-only. Likely secrets are masked; patches and outputs are left out."
      onClose={onClose}
    >
      <div className="space-y-4">
        <GuestTexts plan={plan} />
        <div className="grid grid-cols-[1fr_auto] items-end gap-2 border-t pt-4">
          <SelectField label="Expires after" value={hours} onChange={(event) => setHours(Number(event.target.value))}>
            {Object.entries(LIFETIMES).map(([name, value]) => (
              <option key={name} value={value}>
                {name}
              </option>
            ))}
          </SelectField>
          <Button
            variant={link ? undefined : 'primary'}
            size="large"
            busy={create.isPending}
            // The first click of a double click may have been answered before the second comes.
            onClick={({ detail }) => detail < 2 && create.mutate()}
          >
            Make a link
          </Button>
        </div>
        {link && (
          <div className="space-y-1.5">
            <CopyField key={link} aria-label="Link" autoFocus value={link} />
            <p className="text-xs text-muted">Copy it now: it is shown only once.</p>
          </div>
        )}
        {error && <Callout tone="danger">{explain(error)}</Callout>}
        {!!shares.data?.length && (
          <section className="space-y-1.5">
            <h3 className="font-medium">Working links</h3>
            <ul aria-label="Working links" className="divide-y rounded-lg border">
              {shares.data.map(({ id, createdBy, expiresAt }) => (
                <li key={id} className="flex items-center gap-2 py-2 pr-2 pl-3">
                  <div className="mr-auto min-w-0">
                    <p className="truncate">Made by {createdBy}</p>
                    <p className="text-xs text-muted">
                      Until {new Date(expiresAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
                    </p>
                  </div>
                  {id === create.data?.id && <Badge>New</Badge>}
                  <Button size="small" onClick={() => revoke.mutate(id)}>
                    Revoke
                  </Button>
                </li>
              ))}
            </ul>
          </section>
        )}
      </div>
    </Dialog>
  );
}
