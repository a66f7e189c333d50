import { create } from 'zustand';
import { readStored, writeStored } from '../session/storage.ts';

export const useTheme = create<string>(() => readStored('theme') ?? 'system');

function apply(theme: string): void {
  document.documentElement.dataset.theme = theme;
}

export function chooseTheme(theme: string): void {
  useTheme.setState(theme);
  writeStored('theme', theme);
  apply(theme);
}

apply(useTheme.getState());
