import { useEffect, useRef } from 'react';

/** Reads a query again when `version` changes, but only after the read that is under way has ended. */
export function useRefetchOnChange(version: unknown, isFetching: boolean, refetch: () => Promise<unknown>): void {
  const read = useRef(version);
  useEffect(() => {
    if (isFetching || read.current === version) return;
    read.current = version;
    void refetch();
  }, [version, isFetching]);
}
