import { useCallback, useEffect, useState } from 'react';

/** `at` is an event's number; without it the page follows the newest. `call` is a call after that event. */
export type Address = Partial<Record<'view' | 'at' | 'call' | 'step' | 'scene' | 'play', string>>;

/** Browsers limit how often an address may change, and a drag changes it every frame. */
const SETTLE_MS = 120;

/** Keeps the fragment, which holds a share link's secret. */
export function useRecordAddress(): [Address, (change: Address) => void] {
  const [address, setAddress] = useState<Address>(() => Object.fromEntries(new URLSearchParams(location.search)));
  useEffect(() => {
    const timer = setTimeout(() => {
      const url = new URL(location.href);
      url.search = String(new URLSearchParams(Object.entries(address).filter(([, value]) => value)));
      try {
        history.replaceState(history.state, '', url);
      } catch {
        // The address cannot be changed in a mail program's preview of the file.
      }
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [address]);
  return [address, useCallback((change) => setAddress((old) => ({ ...old, ...change })), [])];
}
