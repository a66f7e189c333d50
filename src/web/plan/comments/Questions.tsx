import { type ReactNode, useState } from 'react';
import { answerTo } from '../../../plan/model/comments.ts';
import type { Flag } from '../../../plan/model/schema.ts';
import { Button } from '../../ui/Button.tsx';
import { Capped } from '../../ui/Capped.tsx';
import { PanelSection } from '../common/PanelSection.tsx';
import { StepLink } from '../common/StepLink.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { useMayComment } from './Comments.tsx';
import { Composer } from './Composer.tsx';

/** The flags that need a person's input, answered in place. */
export function Questions(): ReactNode {
  const { flags } = usePlanPage().state.content.fields;
  const questions = flags.filter((flag) => flag.kind === 'input');
  return (
    <PanelSection title="Questions for you">
      {questions.length > 0 && (
        <Capped items={questions} most={6} className="space-y-3">
          {(flag) => <Question key={flag.text} flag={flag} />}
        </Capped>
      )}
    </PanelSection>
  );
}

function Question({ flag }: { flag: Flag }): ReactNode {
  const answer = answerTo(usePlanPage().state, flag.text);
  const mayAnswer = useMayComment();
  const [changing, setChanging] = useState(false);
  return (
    <div className="space-y-1.5">
      <p dir="auto">{flag.text}</p>
      <StepLink uid={flag.step} />
      {answer && (
        <div className="flex items-start gap-2 rounded-lg bg-done-soft py-1 pr-1 pl-3">
          <p className="min-w-0 flex-1 py-1 whitespace-pre-wrap">
            <span className="font-medium">{answer.author.name}: </span>
            <bdi>{answer.text}</bdi>
          </p>
          {mayAnswer && (
            <Button variant="quiet" size="small" aria-expanded={changing} onClick={() => setChanging(!changing)}>
              Change
            </Button>
          )}
        </div>
      )}
      {mayAnswer && (!answer || changing) && (
        <Composer label="Your answer" about={{ kind: 'answer', quote: flag.text }} onSent={() => setChanging(false)} />
      )}
    </div>
  );
}
