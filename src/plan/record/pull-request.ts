// A few lines of Markdown for a pull request: the approved plan, each step's files, the drift and the checks.
import { counted, listed, sentence } from '../text/wording.ts';
import { namesFiles } from '../views/drift.ts';
import { approvalLines, checkLines } from './answers.ts';
import { type Audit, auditOf, needsApproval } from './audit.ts';
import { blindSpots, isWatched } from './coverage.ts';
import { blockText, inlineText } from './markdown-text.ts';
import type { Recording } from './recording.ts';
import { fileNamer, maskedText } from './report.ts';
import { isWorkedOn, STEP_RESULTS, stepResults } from './results.ts';
import { excerpt, inline } from './sections.ts';

const MOST_STEPS = 25;
const MOST_LISTED = 6;

function stepLines(recording: Recording): string[] {
  const named = fileNamer(recording);
  const results = stepResults(recording);
  // In a long plan, the steps that were not done are the ones to read.
  const shown = new Set(results.toSorted((a, b) => Number(isWorkedOn(a)) - Number(isWorkedOn(b))).slice(0, MOST_STEPS));
  const lines = results
    .filter((result) => shown.has(result))
    .map(({ uid, result, files, untouched }) => {
      const { id = '', title = '' } = recording.steps.get(uid) ?? {};
      const changed = files.length > 0 ? `: ${listed(files.map(named), MOST_LISTED)}` : '';
      const missed =
        untouched.length > 0
          ? ` Not seen to change: ${listed(
              untouched.map((path) => inline(path)),
              MOST_LISTED,
            )}.`
          : '';
      return `Step ${id}, ${excerpt(title, 120)} — ${STEP_RESULTS[result]}${changed}.${missed}`;
    });
  return results.length > shown.size ? [...lines, `And ${counted(results.length - shown.size, 'more step')}.`] : lines;
}

function offPlanText(recording: Recording, { unlistedFiles }: Audit): string {
  const named = fileNamer(recording);
  // The pull request has neither a change that was undone nor a file outside the project.
  const files = unlistedFiles.filter(({ fate, isOutsideProject }) => fate !== 'undone' && !isOutsideProject);
  const [stray, incidental] = [false, true].map((wanted) =>
    files
      .filter(({ isIncidental }) => isIncidental === wanted)
      .map(({ path, fate }) => `${named(path)}${fate === 'allowed' ? ' (allowed later)' : ''}`),
  ) as [string[], string[]];
  const also =
    incidental.length > 0 ? ` Tests, lockfiles or generated output: ${listed(incidental, MOST_LISTED)}.` : '';
  if (stray.length > 0) return `${listed(stray, 2 * MOST_LISTED)}.${also}`;
  if (!isWatched(recording)) return 'Not known.';
  return namesFiles(recording.last) ? `No file seen.${also}` : 'Not known, as the plan names no file.';
}

function departuresText(recording: Recording, { departures }: Audit): string {
  const changes = departures
    .filter(({ kind }) => kind !== 'Retried' && kind !== 'Left out')
    .map((departure) => {
      const { step, kind, detail, approvedAt } = departure;
      const what = step
        ? `step ${recording.steps.get(step)?.id} ${kind.toLowerCase()}`
        : excerpt(detail ?? 'changed', 100);
      return `${what.replace(/\.$/, '')}${needsApproval(recording, departure) && !approvedAt ? ' (not approved)' : ''}`;
    });
  return changes.length > 0 ? `${listed(changes, MOST_LISTED)}.` : '';
}

export function pullRequestMarkdown(recording: Recording, masked: number | null): string {
  const { content, id, agent } = recording.last;
  const audit = auditOf(recording);
  const acts = audit.irreversible
    .filter(({ hasRun }) => hasRun)
    .map(({ action, step = '', confirmedBy }) => {
      const what = action ? inline(action, 100) : `step ${recording.steps.get(step)?.id}`;
      return `${what} (confirmed by ${listed(confirmedBy) || 'nobody'})`;
    });
  const facts = Object.entries({
    'Off plan': offPlanText(recording, audit),
    'Plan changed': departuresText(recording, audit),
    Irreversible: acts.length > 0 ? `${listed(acts, MOST_LISTED)}.` : '',
    Checks: checkLines(recording, MOST_LISTED)
      .map(({ text }) => text)
      .join(' '),
    'Not seen': blindSpots(recording).join(' '),
  }).flatMap(([name, text]) => (text ? `**${name}:** ${inlineText(text)}` : []));
  const blocks = [
    `### Plan: ${inlineText(content.fields.title.replace(/^plan: */i, ''))}`,
    content.fields.goal && blockText(sentence(excerpt(content.fields.goal, 300))),
    blockText(
      approvalLines(recording, audit)
        .map(({ text }) => text)
        .join(' '),
    ),
    stepLines(recording)
      .map((line) => `- ${inlineText(line)}`)
      .join('\n'),
    ...facts,
    inlineText(`From Planhold's record of plan ${id}, by ${agent}.${masked ? ` ${maskedText(masked)}` : ''}`),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
