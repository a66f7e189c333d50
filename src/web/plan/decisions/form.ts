import type { ReactNode } from 'react';
import type { PlanholdClient } from '../../../client/index.ts';
import type { ButtonVariant } from '../../ui/Button.tsx';

interface Answers {
  /** Undefined where nothing was typed. */
  text: string | undefined;
  name: string;
  limit: number;
}

/** A box that the reviewer may tick. It is applied after the decision. */
export interface Choice {
  label: string;
  hint: string;
  apply: (client: PlanholdClient) => Promise<unknown>;
}

/** One decision, declared once: how it is put to the reviewer, and the call that records it. */
export interface DecisionForm {
  title: string;
  description: string;
  body?: ReactNode;
  /** A required line above the text. */
  name?: { label: string; placeholder?: string };
  text?: { label: string; required?: boolean; placeholder?: string };
  limit?: { label: string; least: number; suggested: number };
  choices?: Choice[];
  button: string;
  variant: ButtonVariant;
  send: (client: PlanholdClient, answers: Answers) => Promise<unknown>;
}

export const NOTE = { label: 'Note for the agent' };
