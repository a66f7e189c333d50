import { useSyncExternalStore } from 'react';
import { narrowScreen } from './narrow-screen.ts';

function subscribe(onChange: () => void): () => void {
  narrowScreen.addEventListener('change', onChange);
  return () => narrowScreen.removeEventListener('change', onChange);
}

export function useIsNarrow(): boolean {
  return useSyncExternalStore(subscribe, () => narrowScreen.matches);
}
