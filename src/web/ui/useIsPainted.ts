import { useEffect, useState } from 'react';

/** False until the component has been on screen. A hidden tab paints nothing, so there it is true at once. */
export function useIsPainted(): boolean {
  const [isPainted, setPainted] = useState(document.hidden);
  useEffect(() => {
    const frame = requestAnimationFrame(() => setTimeout(setPainted, 0, true));
    return () => cancelAnimationFrame(frame);
  }, []);
  return isPainted;
}
