// What an overlay on the graph, such as the editor, can use.
import { createContext, use } from 'react';
import { create } from 'zustand';
import type { CameraControls } from './useCamera.ts';

export const OverlayContext = createContext<{ root: HTMLElement; camera: CameraControls } | null>(null);

export function useOverlayHost(): { root: HTMLElement; camera: CameraControls } {
  const host = use(OverlayContext);
  if (!host) throw new Error("This belongs in a GraphView's overlay");
  return host;
}

/** A title as it is being typed. Its card shows it at once, without a new scene. */
export const useTypedTitle = create<{ uid: string; title: string } | null>(() => null);
