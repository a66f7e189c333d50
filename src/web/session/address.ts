const base = new URL(document.baseURI);

/** Where the app is mounted: '' at the root, else a path such as '/planhold'. */
export const BASE_PATH = base.pathname.replace(/\/+$/, '');

export const SERVER_URL = base.origin + BASE_PATH;

export function planPagePath(plan: string): string {
  return `/plans/${encodeURIComponent(plan)}`;
}

export function signInPath(next: string): string {
  return next === '/' ? '/sign-in' : `/sign-in#${new URLSearchParams({ next })}`;
}

/** The page to go on to after signing in. Anything but a path within the app gives the inbox. */
export function pathWithinApp(next: string | null): string {
  return next && /^\/(?!\/|sign-in)[^\\\s]*$/.test(next) ? next : '/';
}
