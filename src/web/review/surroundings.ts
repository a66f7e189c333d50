// All of a plan's page but its header and its graph, which are drawn first.
export { DecisionBar } from '../decisions/DecisionBar.tsx';
export { DecisionDialog } from '../decisions/DecisionDialog.tsx';
export { FindBar } from '../find/FindBar.tsx';
export { StepList } from '../list/StepList.tsx';
export { Overview } from '../panel/Overview.tsx';
export { StepPanel } from '../panel/StepPanel.tsx';
export { PlanCommands } from './PlanCommands.tsx';
