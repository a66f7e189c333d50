// What a layer over the graph, such as the editor, has to work with.
import { createContext, use } from 'react';
import { create } from 'zustand';
import type { CameraControls } from './useCamera.ts';

export const StageContext = createContext<{ root: HTMLElement; camera: CameraControls } | null>(null);

export function useStage(): { root: HTMLElement; camera: CameraControls } {
  const stage = use(StageContext);
  if (!stage) throw new Error("This belongs in a GraphView's overlay");
  return stage;
}

/** A title as it is being typed. Its card shows it at once, without a new scene. */
export const useTypedTitle = create<{ uid: string; title: string } | null>(() => null);
