// Which paths hold nothing worth asking about: build output, caches and scratch.
import type { ShellContext } from './analysis.ts';
import { baseName, fitsGlob, pathWithin } from './paths.ts';

/** Folders that only a tool fills, so that whatever is inside them can be made again too. */
const GENERATED =
  /(?:^|\/)(?:node_modules|__pycache__|\.?venv|dist|coverage|htmlcov|test-results|playwright-report|storybook-static|DerivedData|Pods|_build|\.(?:next|nuxt|output|svelte-kit|astro|angular|expo|turbo|vite|build|gradle|tox|nox|dart_tool|docusaurus|nyc_output|terraform|cache|\w{1,20}[_-]cache)|[^/]{1,100}\.egg-info|target\/(?:debug|release)|(?:bin|obj)\/(?:Debug|Release))(?:\/|$)/;
/** Usual for build output, but people also keep their own files under such a name. */
const OUTPUT_NAME =
  /^(?:build|out|target|obj|bin|vendor|deps|te?mp|\.tmp|cache|logs?|_site|(?:build|dist|cmake-build)-[\w*]+)$/;
const GENERATED_FILE =
  /(?:\.(?:log|pyc|pyo|o|class|lock|tsbuildinfo|tmp|orig|rej|swp|pid|sock)|^(?:package-lock\.json|pnpm-lock\.yaml|\.DS_Store|\.coverage|\.eslintcache|Thumbs\.db))$/;
const SHARED_CACHE =
  /\/(?:Library\/Caches|\.npm|\.pnpm-store|pnpm\/store|\.(?:yarn|bun\/install)\/cache|\.cargo\/registry|\.m2\/repository|go\/pkg\/mod|var\/cache|var\/lib\/apt\/lists|npm-cache|plugins\/cache|\.claude\/(?:teams|tasks|todos)(?=\/.))(?:\/|$)/;
const TEMPORARY =
  /^(?:(?:\/private)?\/(?:tmp|var\/tmp|var\/folders\/[^/]+\/[^/]+\/T)|\/dev\/shm|.{0,200}\/AppData\/Local\/Temp|[a-z]:\/(?:Windows\/)?Te?mp)\/(?=.)/i;

/** `dist/*` is judged as `dist`. */
const withoutWildcard = (path: string): string => (path.endsWith('/*') ? path.slice(0, -2) : path);

export const isGenerated = (path: string): boolean => GENERATED.test(path) || GENERATED_FILE.test(baseName(path));

/** For a path within the project. A name such as `build` counts only as the last part. */
export function isBuildOutput(path: string): boolean {
  return isGenerated(path) || OUTPUT_NAME.test(baseName(withoutWildcard(path)));
}

/** For a path outside the project, where `dist`, `coverage` or a log may be someone's only copy. */
export function isCache(path: string): boolean {
  const parts = path.split('/');
  const isTools = (part: string): boolean => GENERATED.test(part) && !['dist', 'coverage', 'Pods'].includes(part);
  return SHARED_CACHE.test(path) || parts.some(isTools) || /\.(?:pyc|lock|pid|sock|DS_Store)$/.test(path);
}

/** Whether the path, which may have wildcards, is the folder or one above it. */
export function covers(path: string, folder: string | undefined): boolean {
  const parts = folder?.toLowerCase().split('/') ?? [];
  const wanted = path === '/' ? [''] : path.toLowerCase().split('/');
  return wanted.length <= parts.length && wanted.every((part, at) => fitsGlob(part, parts[at] ?? ''));
}

/** In a temporary folder, and neither the project nor the home folder, which may lie there too. */
export function isScratch({ root, home }: ShellContext, path: string): boolean {
  const touches = (folder: string | undefined): boolean =>
    folder !== undefined && TEMPORARY.test(folder) && (covers(path, folder) || pathWithin(folder, path) !== undefined);
  return TEMPORARY.test(path) && !touches(root) && !touches(home);
}
