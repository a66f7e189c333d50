import { useSyncExternalStore } from 'react';

/** Below Tailwind's `md`: there is no room for a side panel. */
const narrow = matchMedia('(width < 48rem)');

function subscribe(onChange: () => void): () => void {
  narrow.addEventListener('change', onChange);
  return () => narrow.removeEventListener('change', onChange);
}

export function useIsNarrow(): boolean {
  return useSyncExternalStore(subscribe, () => narrow.matches);
}
