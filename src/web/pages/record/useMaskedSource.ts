import { useCallback, useRef, useState } from 'react';
import { callRecords } from './call-records.ts';
import { type MaskedCopy, MaskedReader, type MaskedSource } from './masked-copy.ts';

export function useMaskedSource(plan: string, version: string): MaskedSource {
  const [reader] = useState(() => new MaskedReader());
  const [result, setResult] = useState<{ copy?: MaskedCopy; error?: Error }>({});
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const waiting = useRef<Promise<MaskedCopy>>(undefined);
  // One read runs at a time, and those asked for meanwhile share the next.
  const read = useCallback(() => {
    if (waiting.current) return waiting.current;
    const reading = queue.current.then(async () => {
      waiting.current = undefined;
      await reader.catchUp(({ after, cursor }) => callRecords((client) => client.masked(plan, after, cursor)));
      return reader.copy;
    });
    queue.current = reading.then(
      (copy) => setResult({ copy }),
      (error) => setResult(({ copy }) => ({ copy, error })),
    );
    waiting.current = reading;
    return reading;
  }, [plan, reader]);
  return { copy: result.copy, error: result.error, version, read };
}
