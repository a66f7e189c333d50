// The plan's lists as forms: assumptions, flags, risks, APIs and files.
import { Plus, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import type { PlanGraph } from '../../../../plan/model/graph.ts';
import { usePlanPage } from '../../context/plan-page.ts';
import type { EditSession } from '../../draft/edit-session.ts';
import { focusAtEnd, InPlace, useTyped } from './InPlace.tsx';

type Row = Record<string, string | undefined>;

interface Column {
  key: string;
  label: string;
  choices?: readonly string[];
}

const LISTS = {
  assumptions: { noun: 'assumption', columns: [{ key: 'text', label: 'Assumption' }] },
  flags: {
    noun: 'flag',
    columns: [
      { key: 'text', label: 'Flag' },
      { key: 'kind', label: 'Kind', choices: ['other', 'input', 'capability', 'environment', 'irreversible'] },
    ],
  },
  risks: {
    noun: 'risk',
    columns: [
      { key: 'risk', label: 'Risk' },
      { key: 'mitigation', label: 'Mitigation' },
      { key: 'severity', label: 'Severity', choices: ['medium', 'low', 'high'] },
    ],
  },
  apis: {
    noun: 'API',
    columns: [
      { key: 'name', label: 'Name' },
      { key: 'versionRequirement', label: 'Version' },
      { key: 'purpose', label: 'Purpose' },
    ],
  },
  files: {
    noun: 'file',
    columns: [
      { key: 'path', label: 'Path' },
      { key: 'changeType', label: 'Change', choices: ['modify', 'create', 'delete'] },
    ],
  },
} satisfies Record<string, { noun: string; columns: Column[] }>;

export type ListName = keyof typeof LISTS;

export function isList(field: string): field is ListName {
  return Object.hasOwn(LISTS, field);
}

function FlagStep({ graph, row, onRow }: { graph: PlanGraph; row: Row; onRow(row: Row): void }): ReactNode {
  const { step, ...rest } = row;
  return (
    <select
      aria-label="Step"
      className="editor-select"
      value={step ?? ''}
      onChange={({ target }) => onRow(target.value ? { ...rest, step: target.value } : rest)}
    >
      <option value="">The whole plan</option>
      {graph.steps.map(({ uid, id, title }) => (
        <option key={uid} value={uid}>{`${id} ${title}`}</option>
      ))}
    </select>
  );
}

export function Rows({ session, field }: { session: EditSession; field: ListName }): ReactNode {
  const { state } = usePlanPage();
  const { noun, columns }: { noun: string; columns: Column[] } = LISTS[field];
  const [items, type, leave] = useTyped<readonly (Row | string)[]>(
    session,
    { uid: null, field },
    field === 'files'
      ? state.content.fields.files.map(({ inferred: _, ...file }) => file)
      : state.content.fields[field],
  );
  const blank: Row = Object.fromEntries(columns.map(({ key, choices }) => [key, choices?.[0] ?? '']));
  const rows =
    items.length > 0 ? items.map((item): Row => (typeof item === 'string' ? { text: item } : item)) : [blank];
  const setRows = (next: Row[]): void => type(field === 'assumptions' ? next.map(({ text = '' }) => text) : next);
  const adder = useRef<HTMLButtonElement>(null);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only notices that the focus has left the list
    <div
      className="space-y-2"
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || leave()}
    >
      {rows.map((row, at) => (
        <fieldset
          key={at}
          aria-label={`${noun} ${at + 1}`}
          className="flex min-w-0 items-start gap-2 rounded-lg border py-2 pr-1.5 pl-3"
        >
          <div className="min-w-0 flex-1 space-y-1.5">
            {columns.map(({ key, label, choices }, column) =>
              choices ? (
                <select
                  key={key}
                  aria-label={label}
                  className="editor-select"
                  value={row[key]}
                  onChange={({ target }) => setRows(rows.with(at, { ...row, [key]: target.value }))}
                >
                  {[...new Set([...choices, row[key]])].map((choice) => (
                    <option key={choice}>{choice}</option>
                  ))}
                </select>
              ) : (
                <InPlace
                  key={key}
                  ref={column === 0 && at === rows.length - 1 && !row[key] ? focusAtEnd : undefined}
                  aria-label={label}
                  placeholder={label}
                  multiline={row[key]?.includes('\n')}
                  value={row[key] ?? ''}
                  onText={(text) => setRows(rows.with(at, { ...row, [key]: text }))}
                />
              ),
            )}
            {field === 'flags' && (
              <FlagStep graph={state.graph} row={row} onRow={(next) => setRows(rows.with(at, next))} />
            )}
          </div>
          <button
            type="button"
            aria-label={`Remove ${noun} ${at + 1}`}
            className="editor-icon -my-0.5"
            onClick={() => {
              adder.current?.focus();
              setRows(rows.toSpliced(at, 1));
            }}
          >
            <X />
          </button>
        </fieldset>
      ))}
      <button ref={adder} type="button" className="editor-add" onClick={() => setRows([...rows, blank])}>
        <Plus />
        Add another {noun}
      </button>
    </div>
  );
}
