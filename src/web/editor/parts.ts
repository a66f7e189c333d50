// The editor, as the plan page loads it on demand.
import './editor.css';
import { Canvas } from './canvas/Canvas.tsx';
import { EditorPage } from './EditorPage.tsx';
import { EditsBar } from './EditsBar.tsx';
import { Fix } from './panel/Fix.tsx';
import { Pending } from './panel/Pending.tsx';
import { PlanSection } from './panel/PlanSection.tsx';
import { StepFields, StepMenu, StepNeeds, StepTitle } from './panel/StepFields.tsx';
import type { Parts } from './slots.tsx';
import { SourcePane } from './source/SourcePane.tsx';
import { Toolbar } from './Toolbar.tsx';

export { EditSession } from './session.ts';

export const parts: Parts = {
  Page: EditorPage,
  Canvas,
  Toolbar,
  Source: SourcePane,
  Bar: EditsBar,
  Pending,
  PlanSection,
  StepMenu,
  StepTitle,
  StepFields,
  StepNeeds,
  Fix,
};
