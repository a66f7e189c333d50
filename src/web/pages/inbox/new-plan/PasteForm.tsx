import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { FileUp } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { Link, useLocation } from 'wouter';
import type { Plan } from '../../../../client/index.ts';
import { LIMITS } from '../../../../plan/model/limits.ts';
import { counted } from '../../../../plan/text/wording.ts';
import { planPagePath } from '../../../session/address.ts';
import { callServer } from '../../../session/session.ts';
import { useDraft } from '../../../session/useDraft.ts';
import { Button } from '../../../ui/Button.tsx';
import { Callout, explain } from '../../../ui/Callout.tsx';
import { TextArea } from '../../../ui/Field.tsx';
import { type ImportedTranscript, importIfTranscript } from './import-transcript.ts';

const EXAMPLE = '# Rotate the API keys\n\n1. Make the new keys\n2. Deploy them\n3. Revoke the old keys';

/** Sent as bytes: the server knows the encodings, and tells a binary file from a plan. */
async function bytesOf(files: File[]): Promise<Uint8Array> {
  const [file] = files;
  if (!file || files.length > 1) throw new Error('Add one plan file at a time.');
  if (file.size > LIMITS.fileBytes) throw new Error(`A plan file may be ${LIMITS.fileBytes / 2 ** 20} MB at most.`);
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Error('It could not be read. It may be a folder, or it may have moved.');
  }
}

interface Adding {
  text: string;
  setText: (text: string) => void;
  draft: boolean;
  setDraft: (draft: boolean) => void;
  dragging: boolean;
  add: UseMutationResult<Plan | ImportedTranscript, Error, string | File[]>;
  addFiles: (files: FileList) => void;
}

/** Takes a plan that is pasted or dropped anywhere on the page, and calls `onOpen` to show it in the form. */
export function useAdding(onOpen: () => void): Adding {
  const [, navigate] = useLocation();
  const [text, setText] = useDraft('new-plan');
  const [draft, setDraft] = useState(false);
  const [dragging, setDragging] = useState(false);
  const add = useMutation({
    mutationFn: async (source: string | File[]): Promise<Plan | ImportedTranscript> => {
      const only = Array.isArray(source) && source.length === 1 ? source[0] : undefined;
      const imported = only && (await importIfTranscript(only));
      if (imported) return imported;
      const file = typeof source === 'string' ? source : await bytesOf(source);
      return callServer((client) => client.submit(file, { depth: 'deep', draft }));
    },
    onSuccess: (added, source) => {
      if (typeof source === 'string') setText('');
      // Several records, or lines that were skipped, are listed in the form.
      const plan = !('runs' in added) ? added : added.runs.length === 1 && added.skipped === 0 && added.runs[0];
      if (plan) navigate(planPagePath(plan.id));
    },
  });

  function addFiles(files: FileList): void {
    if (files.length === 0 || add.isPending) return;
    onOpen();
    add.mutate([...files]);
  }

  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setDragging(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null));
    if (event.type === 'drop') addFiles(event.dataTransfer.files);
  });

  const onPaste = useEffectEvent((event: ClipboardEvent) => {
    const { target, clipboardData } = event;
    if (!clipboardData || (target instanceof Element && target.matches('input, textarea'))) return;
    // The dialog's field takes the focus at once, and would get the text a second time.
    event.preventDefault();
    const pasted = clipboardData.getData('text/plain');
    if (clipboardData.files.length > 0) addFiles(clipboardData.files);
    else if (pasted.trim()) {
      setText(text && text !== pasted ? `${text}\n\n${pasted}` : pasted);
      onOpen();
    }
  });

  useEffect(() => {
    const left = new AbortController();
    const { signal } = left;
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag, { signal });
    document.addEventListener('paste', onPaste, { signal });
    return () => left.abort();
  }, []);

  return { text, setText, draft, setDraft, dragging, add, addFiles };
}

function ImportedRuns({ runs, skipped }: ImportedTranscript): ReactNode {
  return (
    <div role="status" className="space-y-1 rounded-lg bg-sunken px-3 py-2">
      <p className="font-medium">The transcript has {counted(runs.length, 'run')}.</p>
      <ul className="max-h-40 overflow-y-auto">
        {runs.map(({ id, title, calls }) => (
          <li key={id}>
            <Link href={planPagePath(id)} className="text-accent underline">
              <bdi>{title}</bdi>
            </Link>{' '}
            <span className="text-muted">{counted(calls, 'call')}</span>
          </li>
        ))}
      </ul>
      {skipped > 0 && <p className="text-muted">Skipped {counted(skipped, 'line')}, cut or of an unknown kind.</p>}
    </div>
  );
}

export function PasteForm({ text, setText, draft, setDraft, add, addFiles }: Adding): ReactNode {
  const chooser = useRef<HTMLInputElement>(null);
  const fileName = Array.isArray(add.variables) && add.variables.length === 1 ? add.variables[0]?.name : undefined;
  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        add.mutate(text);
      }}
    >
      <TextArea
        label="Plan text"
        autoFocus
        data-autofocus
        rows={12}
        spellCheck={false}
        className="font-mono text-xs/5"
        placeholder={EXAMPLE}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <label className="flex h-6 w-fit items-center gap-2">
        <input type="checkbox" className="size-4 accent-accent" checked={draft} onChange={() => setDraft(!draft)} />
        Keep it as a draft until I release it
      </label>
      <div className="flex justify-between gap-2">
        <input
          ref={chooser}
          type="file"
          hidden
          onChange={({ target }) => {
            if (target.files) addFiles(target.files);
            target.value = '';
          }}
        />
        <Button onClick={() => chooser.current?.click()}>
          <FileUp />
          Choose a file
        </Button>
        <Button type="submit" variant="primary" busy={add.isPending} disabled={!text.trim() && !add.isPending}>
          Add plan
        </Button>
      </div>
      {add.data && 'runs' in add.data && <ImportedRuns {...add.data} />}
      {add.error && (
        <Callout tone="danger">
          <p className="font-medium">{fileName ?? 'The plan'} was not added.</p>
          <p>{explain(add.error)}</p>
        </Callout>
      )}
    </form>
  );
}
