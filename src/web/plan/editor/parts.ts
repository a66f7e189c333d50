// The editor, as the plan page loads it on demand.
import './editor.css';
import type { Parts } from '../draft/slots.tsx';
import { ProposalButton } from '../planner/ProposalButton.tsx';
import { Canvas } from './canvas/Canvas.tsx';
import { EditorPage } from './EditorPage.tsx';
import { Fix } from './fields/Fix.tsx';
import { PlanSectionEditor } from './fields/PlanSection.tsx';
import { StepFields, StepMenu, StepNeeds, StepTitle } from './fields/StepFields.tsx';
import { EditsBar } from './save/EditsBar.tsx';
import { Pending } from './save/UnsavedEdits.tsx';
import { SourcePane } from './source/SourcePane.tsx';
import { FirstStep, Toolbar } from './Toolbar.tsx';

export { EditSession } from '../draft/edit-session.ts';

export const parts: Parts = {
  Page: EditorPage,
  Canvas,
  Toolbar,
  FirstStep,
  Source: SourcePane,
  Bar: EditsBar,
  Pending,
  PlanSection: PlanSectionEditor,
  StepMenu,
  StepTitle,
  StepFields,
  StepNeeds,
  Fix,
  Proposal: ProposalButton,
};
