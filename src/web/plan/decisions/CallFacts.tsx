// A held call as the reviewer must see it, whether it starts a step or is unplanned.
import type { ReactNode } from 'react';
import type { GuardOrigin, HeldCall } from '../../../plan/model/held-calls.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import type { Hazard } from '../../../shell/analysis.ts';
import { Callout } from '../../ui/Callout.tsx';
import { Capped } from '../../ui/Capped.tsx';
import { ExactText } from '../../ui/ExactText.tsx';
import { Fact } from '../../ui/Facts.tsx';

const MOST_HAZARDS = 5;

function HazardLine({ hazard: { effect, script, lost = [] } }: { hazard: Hazard }): ReactNode {
  return (
    <div>
      <p className="font-medium">{effect}</p>
      {script && (
        <p className="mt-1 font-mono text-xs">
          <span className="text-muted">{script.path}:</span> {script.line}
        </p>
      )}
      {lost.length > 0 && (
        <Capped items={lost} most={5} className="mt-1 font-mono text-xs">
          {(path) => path}
        </Capped>
      )}
    </div>
  );
}

/** The exact text with its dangerous parts marked, and what those destroy. */
export function CallText({
  call: { action, tool, hazards = [], guardedSpans = [], askedAgain },
}: {
  call: HeldCall;
}): ReactNode {
  // Spans count from the start of a shell line, which another tool's action only contains.
  const isShellLine = !action.startsWith(`${tool} {`);
  return (
    <>
      <ExactText
        text={action}
        marked={isShellLine ? [...guardedSpans, ...hazards.flatMap(({ span }) => (span ? [span] : []))] : []}
      />
      {hazards.length > 0 && (
        <Callout tone="caution" still>
          {hazards.slice(0, MOST_HAZARDS).map((hazard, at) => (
            <HazardLine key={at} hazard={hazard} />
          ))}
          {hazards.length > MOST_HAZARDS && <p>And {hazards.length - MOST_HAZARDS} more, marked above.</p>}
        </Callout>
      )}
      {askedAgain && (
        <Callout tone="neutral" still>
          {askedAgain}
        </Callout>
      )}
    </>
  );
}

function guardLine({ plan, planTitle, step, stepTitle, fate }: GuardOrigin, state: PlanState): string {
  const where = plan === state.id ? 'of this plan' : `of the plan “${planTitle}”`;
  return `Step ${step}, “${stepTitle.replaceAll('`', '')}”, ${where}${fate ? `, which ${fate}` : ''}.`;
}

function Quote({ text }: { text: string }): ReactNode {
  return <q className="line-clamp-4 whitespace-pre-wrap">{text}</q>;
}

/** Rows for a `Facts` list. */
export function CallFacts({ call, state }: { call: HeldCall; state: PlanState }): ReactNode {
  const { folder, branch, prompt, lastWords, guards = [] } = call;
  // The step that the dialog is about needs no introduction.
  const others = guards.filter(({ plan, fate }) => !call.startsStep || plan !== state.id || fate);
  return (
    <>
      <Fact name="Folder">{folder && <code className="font-mono text-xs">{folder}</code>}</Fact>
      <Fact name="Branch">{branch && <code className="font-mono text-xs">{branch}</code>}</Fact>
      <Fact name="Guarded by">{[...new Set(others.map((guard) => guardLine(guard, state)))].join(' ')}</Fact>
      <Fact name="User asked">{prompt && <Quote text={prompt} />}</Fact>
      <Fact name="Agent said">{lastWords && <Quote text={lastWords} />}</Fact>
    </>
  );
}
