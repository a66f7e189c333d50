import { create } from 'zustand';
import { recall, remember } from '../session/storage.ts';

export const useTheme = create<string>(() => recall('theme') ?? 'system');

function apply(theme: string): void {
  document.documentElement.dataset.theme = theme;
}

export function chooseTheme(theme: string): void {
  useTheme.setState(theme);
  remember('theme', theme);
  apply(theme);
}

apply(useTheme.getState());
