import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { build, preview } from 'vite';
import { layOut } from '../../src/web/graph/layout/index.ts';
import { CARD } from '../../src/web/graph/layout/spacing.ts';
import { makeSteps } from '../make-plan.mjs';

/** With Planhold's positions, so that the frames compared show the same picture. */
function placedSteps(count, shape) {
  const steps = makeSteps(count, shape);
  const { nodes } = layOut({
    direction: 'down',
    nodes: steps.map(({ id }) => ({ id, ...CARD, parent: -1 })),
    edges: steps.flatMap(({ dependsOn }, to) => dependsOn.map((id) => ({ from: id - 1, to, replaces: false }))),
  });
  return steps.map((step, index) => ({ ...step, x: nodes[index].x, y: nodes[index].y }));
}

/** Builds the baseline page for production into `outDir`, and serves it on a free port. */
export async function serveBaseline(outDir, shape) {
  const config = {
    root: import.meta.dirname,
    configFile: false,
    logLevel: 'error',
    plugins: [react()],
    build: { outDir },
  };
  await build(config);
  for (const count of [1, 5000])
    writeFileSync(join(outDir, `steps-${count}.json`), JSON.stringify(placedSteps(count, shape)));
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}
