import type { ReactNode } from 'react';
import type { PlanholdClient } from '../../../client/index.ts';
import type { ButtonVariant } from '../../ui/Button.tsx';

interface Answers {
  /** Undefined where nothing was typed. */
  text: string | undefined;
  name: string;
  limit: number;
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
  button: string;
  variant: ButtonVariant;
  send: (client: PlanholdClient, answers: Answers) => Promise<unknown>;
}

export const NOTE = { label: 'Note for the agent' };
