// One scene, in type as large as its room allows.
import {
  Ban,
  Circle,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleX,
  type LucideIcon,
  SkipForward,
  TriangleAlert,
} from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Scene, SceneStep, StepLook } from '../../../../plan/record/scenes/scene.ts';
import { ExactText } from '../../../ui/ExactText.tsx';
import { Title } from '../../../ui/Title.tsx';
import { TONE_TEXT, type Tone } from '../../../ui/tone.ts';

const LOOKS: Record<StepLook, { icon: LucideIcon; tone: Tone; word: string }> = {
  pending: { icon: Circle, tone: 'neutral', word: 'Not started' },
  running: { icon: CircleDot, tone: 'running', word: 'Running' },
  worked: { icon: CircleDashed, tone: 'running', word: 'Worked on' },
  done: { icon: CircleCheck, tone: 'done', word: 'Done' },
  failed: { icon: CircleX, tone: 'danger', word: 'Failed' },
  declined: { icon: Ban, tone: 'danger', word: 'Declined' },
  skipped: { icon: SkipForward, tone: 'neutral', word: 'Skipped' },
};

/** A line does not break between "step" and its number. */
const BEFORE_STEP_ID = /(?<=\bsteps?) (?=\d)/gi;
const SMALLEST_SCALE = 0.66;
const SCALE_STEP = 0.03;

/** Shrinks the type until the scene fits. On a screen too small even for the smallest, the scene scrolls. */
function fit(slide: HTMLElement): void {
  for (let scale = 1; scale >= SMALLEST_SCALE; scale -= SCALE_STEP) {
    slide.style.setProperty('--scale', String(scale));
    if (slide.scrollHeight <= slide.clientHeight) return;
  }
}

function StepRow({ id, title, look, isIrreversible, isSubject, hasMark }: SceneStep & { hasMark: boolean }): ReactNode {
  const { icon: Icon, tone, word } = LOOKS[look];
  return (
    <li className="slide-step" data-subject={isSubject || undefined}>
      {hasMark && <Icon role="img" aria-label={word} aria-hidden={false} className={TONE_TEXT[tone]} />}
      <span className="slide-step-id">{id}</span>
      <span dir="auto" className="min-w-0 flex-1">
        <Title text={title} />
      </span>
      {isIrreversible && (
        <TriangleAlert role="img" aria-label="Cannot be undone" aria-hidden={false} className="text-caution" />
      )}
    </li>
  );
}

function Steps({ kind, steps }: Scene): ReactNode {
  if (!steps) return null;
  const hasSubject = steps.rows.some(({ isSubject }) => isSubject);
  return (
    <div className="slide-steps">
      <ol aria-label="Steps">
        {steps.rows.map((row) => (
          <StepRow
            key={row.uid}
            {...row}
            isSubject={row.isSubject || !hasSubject}
            hasMark={kind !== 'goal' && kind !== 'plan'}
          />
        ))}
      </ol>
      {steps.rest && <p className="slide-rest">{steps.rest}</p>}
    </div>
  );
}

export function Slide({ scene }: { scene: Scene }): ReactNode {
  const { kind, tone, label, headline, words, code, lines = [], figures } = scene;
  const slide = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = slide.current;
    if (!element) return;
    const refit = (): void => fit(element);
    refit();
    const observer = new ResizeObserver(refit);
    observer.observe(element);
    document.fonts.addEventListener('loadingdone', refit);
    return () => {
      observer.disconnect();
      document.fonts.removeEventListener('loadingdone', refit);
    };
  }, [scene]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: on a small screen it scrolls.
    <div ref={slide} tabIndex={0} data-scene={kind} className="slide">
      <div className="slide-body" data-with-steps={(scene.steps && kind !== 'plan') || undefined}>
        <div className="slide-text">
          <p className={`slide-label ${TONE_TEXT[tone]}`}>{label}</p>
          <h2 dir="auto" className="slide-headline" data-long={headline.length > 70 || undefined}>
            <Title text={headline.replace(BEFORE_STEP_ID, '\u00a0')} />
          </h2>
          {code && (
            <div className="slide-code">
              <ExactText text={code} />
            </div>
          )}
          {words && (
            <p dir="auto" className={kind === 'goal' ? 'slide-goal' : 'slide-quote'}>
              <Title text={words} />
            </p>
          )}
          {figures && (
            <dl className="slide-figures">
              {figures.map((figure) => (
                <div key={figure.label}>
                  <dt>{figure.label}</dt>
                  <dd className={figure.tone && TONE_TEXT[figure.tone]}>{figure.value}</dd>
                </div>
              ))}
            </dl>
          )}
          {lines.length > 0 && (
            <ul className="slide-lines">
              {lines.map((line, at) => (
                <li key={at} dir="auto">
                  <Title text={line} />
                </li>
              ))}
            </ul>
          )}
        </div>
        <Steps {...scene} />
      </div>
    </div>
  );
}
