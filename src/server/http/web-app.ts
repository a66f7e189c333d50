// Serves the built web app. Every address outside the API gets index.html, and the app's router takes over.
import { hash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import helmet from '@fastify/helmet';
import staticFiles from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { Problem } from '../../plan/model/problem.ts';

export const WEB_ROOT = fileURLToPath(new URL('../../../dist/web', import.meta.url));

const CONTENT_SECURITY = {
  defaultSrc: ["'self'"],
  scriptSrc: ["'self'"],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", 'data:', 'blob:'],
  objectSrc: ["'none'"],
  baseUri: ["'self'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
};

function readPage(): Promise<string> {
  return readFile(join(WEB_ROOT, 'index.html'), 'utf8').catch(() => {
    throw new Problem('not_found', 'The web app is not built. Run "npm run build".');
  });
}

/** A link to a plan fetches the page's script along with the app's, not after it. vite.config.ts names that script. */
async function preloadsFor(path: string): Promise<string> {
  const names = path.startsWith('/plans/') ? await readdir(join(WEB_ROOT, 'assets')) : [];
  return names
    .filter((name) => /^plan-page-.*\.js$/.test(name))
    .map((name) => `<link rel="modulepreload" crossorigin href="./assets/${name}" />`)
    .join('');
}

/** How a content security policy names an inline script. */
export function scriptHash(script: string): string {
  return `'sha256-${hash('sha256', script, 'base64')}'`;
}

export async function serveWebApp(app: FastifyInstance, publicUrl: string | undefined): Promise<void> {
  const basePath = publicUrl ? new URL(`${publicUrl}/`).pathname : '/';
  await app.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: CONTENT_SECURITY },
    xFrameOptions: { action: 'deny' },
    strictTransportSecurity: false,
  });
  await app.register(staticFiles, {
    root: WEB_ROOT,
    index: false,
    preCompressed: true,
    allowedPath: (path) => /\.\w+$/.test(path) && !path.endsWith('.html'),
    // Only files under assets/ have a content hash in their name, so only they are cached for good.
    cacheControl: false,
    setHeaders: (response, path) => {
      const hashed = path.startsWith(join(WEB_ROOT, 'assets'));
      response.setHeader('cache-control', hashed ? 'public, max-age=31536000, immutable' : 'no-cache');
    },
  });

  app.setNotFoundHandler(async ({ method, url }, reply) => {
    const path = url.split('?')[0] ?? '';
    if ((method !== 'GET' && method !== 'HEAD') || /^\/(api|assets)\//.test(path)) {
      throw new Problem('not_found', `There is no ${method} at this address. /api/v1/openapi.json lists the routes.`);
    }
    const page = (await readPage()).replace('</head>', `${await preloadsFor(path)}</head>`);
    return reply
      .status(200)
      .type('text/html; charset=utf-8')
      .header('cache-control', 'no-cache')
      .send(page.replace('<head>', () => `<head>\n    <base href="${basePath}" />`));
  });
}
