// Browser storage may be full or disabled. The app still works, but loses these values on a reload.
import { BASE_PATH } from './address.ts';

export function storageKey(name: string): string {
  return `planhold${BASE_PATH}:${name}`;
}

export function readStored<Value>(name: string): Value | null {
  try {
    return JSON.parse(localStorage.getItem(storageKey(name)) ?? 'null');
  } catch {
    return null;
  }
}

export function writeStored(name: string, value: unknown): void {
  try {
    if (value === null) localStorage.removeItem(storageKey(name));
    else localStorage.setItem(storageKey(name), JSON.stringify(value));
  } catch {
    // The value still lives in memory.
  }
}

/** The stored names that begin with `prefix`. */
export function storedNames(prefix: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(storageKey(prefix)));
    return keys.map((key) => key.slice(storageKey('').length));
  } catch {
    return [];
  }
}
