import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The built command's path. It is found from the package's root, because this code also runs inside the bundles. */
export function mainScript(): string {
  return join(dirname(createRequire(import.meta.url).resolve('planhold/package.json')), 'dist/cli/main.js');
}
