import { useSyncExternalStore } from 'react';

/** Below Tailwind's `md` there is no room for a side panel. */
const narrowScreen = matchMedia('(width < 48rem)');

function subscribe(onChange: () => void): () => void {
  narrowScreen.addEventListener('change', onChange);
  return () => narrowScreen.removeEventListener('change', onChange);
}

export function useIsNarrow(): boolean {
  return useSyncExternalStore(subscribe, () => narrowScreen.matches);
}
