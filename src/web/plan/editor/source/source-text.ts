// Keeps a Markdown text and the edited plan in step, whichever of the two changes.
import { readPlan } from '../../../../formats/read-plan.ts';
import { writeMarkdown } from '../../../../formats/writers/write-markdown.ts';
import { byUid, type Editable, editableOf } from '../../../../plan/edit/editable.ts';
import { editFromFile, type FileEdit } from '../../../../plan/edit/from-file.ts';
import { changesBetween } from '../../../../plan/edit/merge.ts';
import { Problem } from '../../../../plan/model/problem.ts';
import type { PlanState } from '../../../../plan/model/state.ts';
import { planView } from '../../../../plan/views/plan-view.ts';
import { type EditSession, newUid } from '../../draft/edit-session.ts';
import { withFlagsFollowing } from './flag-ids.ts';

export interface Remark {
  line: number;
  severity: 'error' | 'warning';
  message: string;
}

/** Typing after a pause this long is undone by itself. */
const UNDO_PAUSE_MS = 2000;

export class SourceText {
  private readonly session: EditSession;
  /** The plan that the text was written from. Each parse is matched to it, so a step that is cut and pasted keeps its uid. */
  private origin: PlanState;
  /** The plan that `lastReadText` gives. Undefined until it is needed, if that text came from the draft. */
  private lastRead: Editable | undefined;
  private lastReadText = '';
  private lastReadAt = 0;
  private undoKey = '';
  private salt = newUid();
  private starts: { uid: string; line: number }[] = [];
  /** Why the graph does not show this text. */
  refusals: Remark[] = [];

  constructor(session: EditSession) {
    this.session = session;
    this.origin = session.shown;
  }

  /** The text to show: the edited plan written out, or the draft's unread text if it has one. */
  write(): string {
    this.origin = this.session.shown;
    this.salt = newUid();
    this.refusals = [];
    const text = writeMarkdown(planView(this.origin, { url: '', sourceText: '' }));
    const unread = this.session.now.draft.source;
    this.lastReadText = unread?.lastRead ?? text;
    this.lastRead = unread ? undefined : editableOf(this.origin);
    const lines = text.split('\n');
    const first = lines.indexOf('### Steps');
    const heads = lines.flatMap((line, at) => (at > first && /^\d+[a-z]?\. /.test(line) ? at + 1 : []));
    this.starts = this.origin.content.steps.map(({ uid }, at) => ({ uid, line: heads[at] ?? 1 }));
    return unread?.text ?? text;
  }

  private parse(text: string): FileEdit | undefined {
    const file = readPlan(text);
    if (!file.native) return undefined;
    const parsed = editFromFile(this.origin, file, (nth) => `${this.salt}${nth}`);
    this.starts = parsed.uids.map((uid, at) => ({ uid, line: file.steps[at]?.line ?? 1 }));
    return parsed;
  }

  /**
   * Applies the text as an edit, and returns it with its flags following any new ids. Text with an error is only kept.
   * `near` is the line to report if the error has none.
   */
  read(typed: string, near: number): string {
    if (Date.now() - this.lastReadAt > UNDO_PAUSE_MS) this.undoKey = newUid();
    this.lastReadAt = Date.now();
    this.refusals = this.apply(typed, near);
    if (this.refusals.length === 0) return this.lastReadText;
    this.session.keepSource({ text: typed, lastRead: this.lastReadText }, this.undoKey);
    return typed;
  }

  private apply(typed: string, near: number): Remark[] {
    const refuse = (message: string, line = near): Remark[] => [{ line, severity: 'error', message }];
    try {
      this.lastRead ??= this.parse(this.lastReadText)?.plan ?? editableOf(this.origin);
      const asTyped = this.parse(typed);
      const text = withFlagsFollowing(typed, this.lastReadText, renamedIds(this.lastRead, asTyped?.plan));
      const parsed = text === typed ? asTyped : this.parse(text);
      if (!parsed) {
        return refuse(
          'This is no longer a plan in Markdown. Keep the "## Plan:" and "### Steps" headings, and a step.',
          1,
        );
      }
      const errors = parsed.faults.filter(({ severity }) => severity === 'error');
      if (errors.length > 0)
        return errors.flatMap(({ message, line = near }) => refuse(message, faultLine(text, line, message)));
      if (!this.session.mergeIn(changesBetween(this.lastRead, parsed.plan), { key: this.undoKey, source: null })) {
        return refuse(this.session.now.message?.text ?? 'The plan cannot take this.');
      }
      this.lastRead = parsed.plan;
      this.lastReadText = text;
      return [];
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const named = this.lineOf(this.origin.graph.uidOf.get(String(error.extra.step)));
      return refuse(error.message, Number(error.extra.line) || named);
    }
  }

  remarks(): Remark[] {
    if (this.refusals.length > 0) return this.refusals;
    const { findings } = this.session.now.preview ?? this.session.saved;
    return findings.flatMap(({ severity, message, step, path }) =>
      (path ?? [step]).flatMap((uid) => {
        const line = this.lineOf(uid);
        return line && severity !== 'info' ? { line, severity, message } : [];
      }),
    );
  }

  lineOf(uid: string | null | undefined): number | undefined {
    return this.starts.find((start) => start.uid === uid)?.line;
  }

  stepOn(line: number): string | undefined {
    return this.starts.findLast((start) => start.line <= line)?.uid;
  }
}

function renamedIds(before: Editable, after: Editable | undefined): Map<string, string> {
  const now = byUid(after?.steps ?? []);
  const pairs = before.steps.map(({ uid, id }) => [id, now.get(uid)?.id ?? id] as const);
  return new Map(pairs.filter(([was, is]) => was !== is));
}

/** An error gives its step's first line. This finds the line of that step that holds the name the error quotes. */
function faultLine(text: string, line: number, message: string): number {
  const quoted = message.match(/"([^"]+)"/)?.[1] ?? '';
  const lines = text.split('\n').slice(line);
  const own = lines.slice(
    0,
    Math.max(
      0,
      [...lines, ''].findIndex((each) => !/^\s*-|^\s+\S/.test(each)),
    ),
  );
  const at = message.startsWith('More than') ? -1 : own.findIndex((each) => each.includes(quoted));
  return line + at + 1;
}
