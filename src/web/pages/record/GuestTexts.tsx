// Every text that a guest is given, and the means to hide more of it.
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { ExternalLink, EyeOff, X } from 'lucide-react';
import { type MouseEvent, type ReactNode, useMemo, useState } from 'react';
import { HIDDEN_TEXT_LIMITS } from '../../../plan/api/sharing.ts';
import { textsIn } from '../../../plan/record/masked-members.ts';
import { MASK } from '../../../plan/text/secrets/values.ts';
import { counted } from '../../../plan/text/wording.ts';
import { planPagePath, SERVER_URL } from '../../session/address.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { Capped } from '../../ui/Capped.tsx';
import { TextField } from '../../ui/Field.tsx';
import { Loading } from '../../ui/Screen.tsx';
import { callRecords } from './call-records.ts';
import { useFreshCopy } from './masked-copy.ts';
import { useMaskedSource } from './useMaskedSource.ts';

/** A mask, or a word with the signs inside it, such as `db-2.internal` or `ann@shop.test`. */
const PIECE = /(\[masked\]|[\p{L}\p{N}_](?:[\p{L}\p{N}\p{M}_.@+-]*[\p{L}\p{N}\p{M}_])?)/u;
const FIRST_SHOWN = 60;

function Words({ text }: { text: string }): ReactNode {
  return text.split(PIECE).map((piece, at) => {
    if (piece === MASK) {
      return (
        <mark key={at} className="rounded-sm bg-accent-soft px-0.5 text-accent">
          {piece}
        </mark>
      );
    }
    if (at % 2 === 0 || piece.length < HIDDEN_TEXT_LIMITS.shortest) return piece;
    return (
      <span key={at} data-word className="cursor-pointer rounded-sm hover:bg-hazard/30 hover:line-through">
        {piece}
      </span>
    );
  });
}

export function GuestTexts({ plan }: { plan: string }): ReactNode {
  const source = useMaskedSource(plan, '');
  const queries = useQueryClient();
  const queryKey = ['hidden texts', plan];
  const hidden = useQuery({ queryKey, queryFn: () => callRecords((client) => client.hiddenTexts(plan)), gcTime: 0 });
  const [typed, setTyped] = useState('');
  const change = useMutation({
    mutationFn: async (wish: { hide: string } | { show: string }) => {
      const all = await callRecords((client) =>
        'hide' in wish ? client.hideText(plan, wish.hide) : client.showText(plan, wish.show),
      );
      await source.read();
      queries.setQueryData(queryKey, all);
      if ('hide' in wish) setTyped('');
    },
  });
  const copy = useFreshCopy(source, true);
  const texts = useMemo(
    () => (copy ? textsIn(copy.recording.whole).filter((text) => text.trim().length > 1) : []),
    [copy],
  );
  const sought = typed.trim();
  const shown = texts.filter((text) => text.toLowerCase().includes(sought.toLowerCase()));
  const error = change.error ?? hidden.error ?? source.error;

  // A double click's second half would land on whatever has taken the word's place.
  function onClick({ target, detail }: MouseEvent): void {
    const selected = String(getSelection()).trim();
    if (detail > 1 || change.isPending) return;
    if (selected) setTyped(selected.slice(0, HIDDEN_TEXT_LIMITS.longest));
    else if (target instanceof HTMLElement && 'word' in target.dataset)
      change.mutate({ hide: target.textContent ?? '' });
  }

  return (
    <section aria-label="What a guest sees" className="space-y-2.5">
      <div className="flex flex-wrap items-baseline justify-between gap-x-3">
        <h3 className="font-semibold">What a guest sees</h3>
        <a
          href={`${SERVER_URL}${planPagePath(plan)}/record?as=guest`}
          target="_blank"
          rel="noopener"
          className="flex min-h-6 items-center gap-1 text-accent hover:underline"
        >
          Open the guest’s page
          <ExternalLink className="size-3.5!" />
        </a>
      </div>
      <p className="text-muted">
        These are all its texts{copy?.masked ? `, masked in ${counted(copy.masked, 'place')}` : ''}. Click a word to
        hide it wherever this run goes out masked.
      </p>
      {copy ? (
        // biome-ignore lint/a11y: the field below does the same from the keyboard.
        <div
          role="group"
          aria-label="Texts"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls.
          tabIndex={0}
          className="h-52 overflow-y-auto rounded-lg border bg-canvas px-3"
          onClick={onClick}
        >
          {shown.length === 0 && <p className="py-3 text-muted">No text has that.</p>}
          <Capped items={shown} most={FIRST_SHOWN} className="divide-y">
            {(text) => (
              <p dir="auto" className="py-1.5 whitespace-pre-wrap wrap-anywhere">
                <Words text={text} />
              </p>
            )}
          </Capped>
        </div>
      ) : (
        <div className="flex h-52 rounded-lg border bg-canvas">
          {!source.error && <Loading label="Masking the run" />}
        </div>
      )}
      <form
        className="grid grid-cols-[1fr_auto] items-end gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          if (!change.isPending) change.mutate({ hide: sought });
        }}
      >
        <TextField
          label="Find or hide a text"
          placeholder="Type it, or select it above"
          maxLength={HIDDEN_TEXT_LIMITS.longest}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Button type="submit" size="large" disabled={sought.length < HIDDEN_TEXT_LIMITS.shortest}>
          <EyeOff />
          Hide
        </Button>
      </form>
      {error && <Callout tone="danger">{explain(error)}</Callout>}
      <ul aria-label="Hidden texts" className="flex flex-wrap gap-1.5 empty:hidden">
        {hidden.data?.map(({ id, text, hiddenBy }) => (
          <li
            key={id}
            title={`Hidden by ${hiddenBy}`}
            className="flex max-w-full items-center rounded-full bg-sunken pl-2.5"
          >
            <s className="truncate">{text}</s>
            <button
              type="button"
              aria-label={`Show “${text}” again`}
              className="grid size-7 shrink-0 place-items-center rounded-full text-muted hover:text-ink"
              onClick={({ detail }) => detail < 2 && change.mutate({ show: id })}
            >
              <X className="size-3.5!" />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
