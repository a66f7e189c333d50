// The ways of picking steps out of a plan, each as marks for the graph and the list.
import { longestChain, neighbourhoodOf, parallelTo, wavesOf } from '../../../plan/model/chains.ts';
import { contentOf, type PlanGraph } from '../../../plan/model/graph.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { counted } from '../../../plan/text/wording.ts';
import { foresee } from '../../../plan/views/foresight.ts';
import { type Decoration, edgeKey, type StepDecoration } from '../../graph/scene/decorations.ts';

export type SpotlightName = 'neighbourhood' | 'chain' | 'parallel';

export interface Spotlight {
  /** The highlighted steps. The others are dimmed. */
  marks: Map<string, StepDecoration>;
  edges?: Map<string, Decoration>;
  caption: string;
}

function markAll(uids: Iterable<string>, mark: StepDecoration): Map<string, StepDecoration> {
  return new Map(Array.from(uids, (uid) => [uid, mark]));
}

function chainSpotlight(graph: PlanGraph): Spotlight {
  const chain = longestChain(graph);
  return {
    marks: markAll(chain, { tone: 'accent' }),
    edges: new Map(chain.slice(1).map((uid, at) => [edgeKey(chain[at] ?? '', uid), { tone: 'accent' }])),
    caption: `Longest chain: ${counted(chain.length, 'step')}`,
  };
}

function wavesSpotlight(graph: PlanGraph): Spotlight {
  const waves = wavesOf(graph);
  const widest = waves.reduce((most, { length }) => Math.max(most, length), 0);
  const marks = waves.flatMap((wave, at) =>
    wave.length > 1 ? [...markAll(wave, { tone: 'accent', badge: `Wave ${at + 1}` })] : [],
  );
  return { marks: new Map(marks), caption: widest > 1 ? `Up to ${widest} steps at once` : 'No steps run in parallel' };
}

export function spotlightOf(name: SpotlightName, graph: PlanGraph, uid: string | null): Spotlight | null {
  if (name === 'chain') return chainSpotlight(graph);
  if (uid === null) return name === 'parallel' ? wavesSpotlight(graph) : null;
  const { id } = contentOf(graph, uid);
  if (name === 'neighbourhood')
    return { marks: markAll(neighbourhoodOf(graph, uid), {}), caption: `Around step ${id}` };
  const beside = parallelTo(graph, uid);
  return {
    marks: markAll(beside, { tone: 'accent', badge: 'In parallel' }).set(uid, {}),
    caption: `${counted(beside.length, 'step')} can run beside step ${id}`,
  };
}

export function failureMarksOf(state: PlanState, uid: string): Map<string, StepDecoration> {
  const { heldUp, goesOn, builtOn, happened, attempted } = foresee(state, uid);
  return new Map([
    ...markAll(goesOn, { tone: 'done', badge: 'Goes on' }),
    ...markAll(heldUp, { tone: 'caution', badge: state.enforcedBy === null ? 'Held up' : 'Should wait' }),
    ...markAll(builtOn, { tone: 'caution', badge: 'To check' }),
    ...markAll(attempted, { tone: 'caution', badge: 'Attempted' }),
    ...markAll([uid], { tone: 'danger', badge: 'Would fail' }),
    ...markAll(happened, { tone: 'danger', badge: 'Happened' }),
  ]);
}
