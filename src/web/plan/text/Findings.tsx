// Findings and flags, for the whole plan or for one step.
import { Flag as FlagIcon, MessageCircleQuestion, MonitorCog, TriangleAlert, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Finding, Flag } from '../../../plan/model/schema.ts';
import { Callout } from '../../ui/Callout.tsx';
import { Capped } from '../../ui/Capped.tsx';
import { StepLink } from '../common/StepLink.tsx';
import { EditorSlot } from '../draft/slots.tsx';
import { OtherReadings } from './OtherReadings.tsx';

const SEVERITIES = {
  error: { tone: 'danger', word: 'Error' },
  warning: { tone: 'caution', word: 'Warning' },
  info: { tone: 'neutral', word: 'Note' },
} as const;

const OFFERS_READINGS = ['uncertain_steps', 'prose_only'];

const FLAG_ICONS = {
  capability: Wrench,
  environment: MonitorCog,
  input: MessageCircleQuestion,
  irreversible: TriangleAlert,
  other: FlagIcon,
};

export function Findings({ findings, linked }: { findings: readonly Finding[]; linked?: boolean }): ReactNode {
  return (
    <Capped items={findings} most={6}>
      {(finding) => {
        const { severity, message, remedy, step, line } = finding;
        return (
          <Callout tone={SEVERITIES[severity].tone} still>
            <p>
              <span className="sr-only">{SEVERITIES[severity].word}: </span>
              {message} {line && <span className="whitespace-nowrap text-muted">Line {line}.</span>}
            </p>
            {remedy && <p className="text-muted">{remedy}</p>}
            {linked && <StepLink uid={step} />}
            {OFFERS_READINGS.includes(finding.code) && <OtherReadings />}
            <EditorSlot name="Fix" finding={finding} />
          </Callout>
        );
      }}
    </Capped>
  );
}

export function Flags({ flags, linked }: { flags: readonly Flag[]; linked?: boolean }): ReactNode {
  return (
    <Capped items={flags}>
      {({ kind, text, step }) => {
        const Icon = FLAG_ICONS[kind];
        return (
          <div className="flex gap-2">
            <Icon className={`mt-0.5 ${kind === 'irreversible' || kind === 'input' ? 'text-caution' : 'text-muted'}`} />
            <div className="min-w-0 flex-1">
              <p dir="auto">{text}</p>
              {linked && <StepLink uid={step} />}
            </div>
          </div>
        );
      }}
    </Capped>
  );
}
