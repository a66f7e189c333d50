// How the web app is cut into scripts, and which of them a page names so that the browser fetches them all at once.
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

/** Each takes its module, and whatever that imports and no earlier one has taken. */
export const CHUNKS = [
  { name: 'head-start', test: /live[\\/]head-start\.ts$/ },
  // With what the inbox and a plan have in common, or the inbox would load the graph for it.
  { name: 'app', test: /web[\\/](main|ui[\\/]PlanStatus|commands[\\/]keys)\.tsx?$|lucide-react|react-tabs/ },
  { name: 'plan', test: /review[\\/]PlanPage\.tsx$/ },
  { name: 'header', test: /shell[\\/]HeaderParts\.tsx$|ui[\\/](Dialog|time)\.tsx$/ },
  { name: 'inbox', test: /inbox[\\/]InboxPage\.tsx$/ },
  { name: 'surroundings', test: /review[\\/]surroundings\.ts$/ },
].map((chunk, index, all) => ({ ...chunk, priority: all.length - index }));

const BEFORE_THE_GRAPH = ['head-start', 'app', 'plan'];
const FIRST_FONTS = /(inter|jetbrains-mono)-latin-wght-normal-.*\.woff2$/;

/** Has V8 compile a script whole while it is being fetched, not function by function on the page's own thread. */
export function compileHint({ name }) {
  return BEFORE_THE_GRAPH.includes(name) ? '//# allFunctionsCalledOnLoad' : '';
}

function scriptsFor(bundle, modules) {
  const chunks = Object.values(bundle).filter(({ type }) => type === 'chunk');
  const holds = ({ moduleIds }) => moduleIds.some((id) => modules.some((module) => id.endsWith(`/${module}`)));
  const files = new Set(chunks.filter(holds).map(({ fileName }) => fileName));
  for (const file of files) for (const imported of bundle[file].imports) files.add(imported);
  return [...files];
}

async function firstRequestScript() {
  const input = fileURLToPath(new URL('../src/web/live/first-request.ts', import.meta.url));
  const { output } = await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    build: { write: false, modulePreload: false, rolldownOptions: { input, output: { format: 'iife' } } },
  });
  return `<script>${output[0].code.trim()}</script>`;
}

/** Gives index.html what the inbox needs, and writes plan.html for a link to a plan. */
export function firstPages() {
  return {
    name: 'first-pages',
    enforce: 'post',
    async generateBundle(_options, bundle) {
      const html = String(bundle['index.html'].source);
      const fonts = Object.keys(bundle)
        .filter((file) => FIRST_FONTS.test(file))
        .map((file) => `<link rel="preload" as="font" type="font/woff2" crossorigin href="./${file}">`);
      const pageWith = (modules, more) => {
        const scripts = scriptsFor(bundle, modules).filter((file) => !html.includes(file));
        const links = scripts.map((file) => `<link rel="modulepreload" crossorigin href="./${file}">`);
        return html.replace('</head>', () => `${[...links, ...more].join('')}</head>`);
      };
      const [headStart] = scriptsFor(bundle, ['head-start.ts']);
      const early = `${await firstRequestScript()}<script type="module" async fetchpriority="high" crossorigin src="./${headStart}"></script>`;
      const source = pageWith(['PlanPage.tsx'], fonts).replace('<script', () => `${early}<script`);
      this.emitFile({ type: 'asset', fileName: 'plan.html', source });
      bundle['index.html'].source = pageWith(['InboxPage.tsx', 'HeaderParts.tsx'], []);
    },
  };
}
