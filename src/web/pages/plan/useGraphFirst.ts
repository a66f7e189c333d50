import { useCallback, useEffect, useState } from 'react';

/** In case the graph fails, or its tab is hidden. */
const LONGEST_WAIT_MS = 2000;

/** Whether the editor is to wait for the graph, which loading it would delay, and the function that ends the wait. */
export function useGraphFirst(steps: number, narrow: boolean): [boolean, () => void] {
  const showsGraph = steps > 0 && !narrow && new URLSearchParams(location.search).get('view') !== 'list';
  const [isWaiting, setWaiting] = useState(showsGraph);
  const end = useCallback(() => setWaiting(false), []);
  useEffect(() => {
    const timer = setTimeout(end, LONGEST_WAIT_MS);
    return () => clearTimeout(timer);
  }, [end]);
  return [isWaiting, end];
}
