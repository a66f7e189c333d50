// Keeps a Markdown text and the edited plan in step, whichever of the two changes.
import { readPlan } from '../../../../formats/read-plan.ts';
import { writeMarkdown } from '../../../../formats/writers/write-markdown.ts';
import { type Editable, editableOf } from '../../../../plan/edit/editable.ts';
import { editFromFile } from '../../../../plan/edit/from-file.ts';
import { changesBetween } from '../../../../plan/edit/merge.ts';
import { Problem } from '../../../../plan/model/problem.ts';
import type { PlanState } from '../../../../plan/model/state.ts';
import { planView } from '../../../../plan/views/plan-view.ts';
import { type EditSession, newUid } from '../../draft/edit-session.ts';

export interface Remark {
  line: number;
  severity: 'error' | 'warning';
  message: string;
}

export class SourceText {
  private readonly session: EditSession;
  /** The plan that the text was written from. Each parse is matched to it, so a step that is cut and pasted keeps its uid. */
  private origin: PlanState;
  private lastRead: Editable;
  private salt = newUid();
  private starts: { uid: string; line: number }[] = [];
  /** Why the graph does not show this text. */
  refusals: Remark[] = [];

  /** The edited plan, written out. */
  get written(): string {
    return writeMarkdown(planView(this.session.shown, { url: '', sourceText: '' }));
  }

  constructor(session: EditSession) {
    this.session = session;
    this.origin = session.shown;
    this.lastRead = editableOf(this.origin);
  }

  write(): string {
    this.origin = this.session.shown;
    this.lastRead = editableOf(this.origin);
    this.salt = newUid();
    this.refusals = [];
    const text = this.written;
    const lines = text.split('\n');
    const first = lines.indexOf('### Steps');
    const heads = lines.flatMap((line, at) => (at > first && /^\d+[a-z]?\. /.test(line) ? at + 1 : []));
    this.starts = this.origin.content.steps.map(({ uid }, at) => ({ uid, line: heads[at] ?? 1 }));
    return text;
  }

  /** Applies the text as an edit. Text with an error changes nothing; `near` is the line to report if the error has none. */
  read(text: string, near: number): void {
    const refuse = (message: string, line = near): Remark[] => [{ line, severity: 'error', message }];
    try {
      const file = readPlan(text);
      if (!file.native) {
        this.refusals = refuse(
          'This is no longer a plan in Markdown. Keep the "## Plan:" and "### Steps" headings, and a step.',
          1,
        );
        return;
      }
      const { plan, uids, faults } = editFromFile(this.origin, file, (nth) => `${this.salt}${nth}`);
      this.starts = uids.map((uid, at) => ({ uid, line: file.steps[at]?.line ?? 1 }));
      this.refusals = faults
        .filter(({ severity }) => severity === 'error')
        .flatMap(({ message, line = near }) => refuse(message, faultLine(text, line, message)));
      if (this.refusals.length > 0) return;
      if (this.session.mergeIn(changesBetween(this.lastRead, plan), { key: this.salt })) this.lastRead = plan;
      else this.refusals = refuse(this.session.now.message?.text ?? 'The plan cannot take this.');
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const named = this.lineOf(this.origin.graph.uidOf.get(String(error.extra.step)));
      this.refusals = refuse(error.message, Number(error.extra.line) || named);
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
