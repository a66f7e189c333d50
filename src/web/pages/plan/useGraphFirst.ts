import { useCallback, useEffect, useState } from 'react';

/** A plan this large is laid out in a worker. */
const LEAST_STEPS = 1000;
/** In case the graph fails, or its tab is hidden. */
const LONGEST_WAIT_MS = 2000;

/**
 * Whether the text and the editor are to wait for a large plan's graph, and the function that ends the wait. Loading
 * them beside the layout made 5,000 steps open about a quarter later (bench/graph-against.mjs).
 */
export function useGraphFirst(steps: number, narrow: boolean): [boolean, () => void] {
  const showsGraph = !narrow && new URLSearchParams(location.search).get('view') !== 'list';
  const [isWaiting, setWaiting] = useState(steps >= LEAST_STEPS && showsGraph);
  const end = useCallback(() => setWaiting(false), []);
  useEffect(() => {
    const timer = setTimeout(end, LONGEST_WAIT_MS);
    return () => clearTimeout(timer);
  }, [end]);
  return [isWaiting, end];
}
