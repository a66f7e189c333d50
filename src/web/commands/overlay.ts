import { create } from 'zustand';

export const useOverlay = create<'palette' | 'sheet' | null>(() => null);

export function openPalette(): void {
  useOverlay.setState('palette');
}
