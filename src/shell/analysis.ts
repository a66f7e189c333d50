// The analyser's results, for code outside this folder.
export type * from './core/analysis.ts';
