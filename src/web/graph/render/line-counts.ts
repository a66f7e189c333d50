import { createContext } from 'react';
import type { LineCounts } from '../../../plan/api/changes.ts';

/** The lines that each step has changed, by its id. */
export const StepLines = createContext<Readonly<Record<string, LineCounts>> | undefined>(undefined);
