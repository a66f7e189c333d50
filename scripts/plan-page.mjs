// How a link to a plan loads: in three scripts, all named by its page, so that the browser fetches and compiles them at once.

/** Each takes its module, and whatever that imports and no earlier one has taken. */
export const FIRST_CHUNKS = [
  { name: 'head-start', test: /live[\\/]head-start\.ts$/, priority: 3 },
  { name: 'app', tags: ['$initial'], priority: 2 },
  { name: 'plan', test: /review[\\/]PlanPage\.tsx$/, priority: 1 },
];

const FIRST_FONTS = /(inter|jetbrains-mono)-latin-wght-normal-.*\.woff2$/;

/** Writes plan.html: the app's page, with the head start before it and the rest of what a plan needs. */
export function planPage() {
  return {
    name: 'plan-page',
    enforce: 'post',
    generateBundle(_options, bundle) {
      const outputs = Object.values(bundle);
      const named = (wanted) => outputs.filter(({ name }) => name === wanted).map(({ fileName }) => fileName);
      const fonts = Object.keys(bundle).filter((file) => FIRST_FONTS.test(file));
      const first = named('head-start').map(
        (file) => `<script type="module" async crossorigin src="./${file}"></script>`,
      );
      const last = [
        ...[...named('plan'), ...named('PlanPage')].map(
          (file) => `<link rel="modulepreload" crossorigin href="./${file}">`,
        ),
        ...fonts.map((file) => `<link rel="preload" as="font" type="font/woff2" crossorigin href="./${file}">`),
      ];
      const source = String(bundle['index.html'].source)
        .replace('<script', () => `${first.join('')}<script`)
        .replace('</head>', () => `${last.join('')}</head>`);
      this.emitFile({ type: 'asset', fileName: 'plan.html', source });
    },
  };
}
