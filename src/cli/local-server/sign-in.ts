// Offers a sign-in link. It goes to the browser or to a terminal, never into a pipe or a log.
import { issueOwnerCode } from '../../server/auth/access.ts';
import type { Store } from '../../store/store.ts';
import { printProgress } from '../io/output.ts';
import type { ServerRecord } from './home.ts';
import { closingAfter, openAndMigrate } from './store-location.ts';

export interface SignInOptions {
  open: boolean;
  /** The page to open after signing in. */
  next?: string;
}

function hasDesktop(): boolean {
  const { DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME, BROWSER, CI } = process.env;
  if (BROWSER) return BROWSER !== 'none';
  return !CI && (process.platform !== 'linux' || Boolean(DISPLAY || WAYLAND_DISPLAY || WSL_DISTRO_NAME));
}

export async function openInBrowser(link: string): Promise<boolean> {
  if (!hasDesktop()) return false;
  try {
    const { default: open } = await import('open');
    (await open(link)).on('error', () => {});
    return true;
  } catch {
    return false;
  }
}

async function signInLink(store: Store, url: string, next: string | undefined): Promise<string> {
  return `${url}/sign-in#${new URLSearchParams({ code: await issueOwnerCode(store), ...(next && { next }) })}`;
}

/** False where there is no desktop. No code is issued then. */
export async function openSignedIn(store: Store, url: string, next: string | undefined): Promise<boolean> {
  return hasDesktop() && openInBrowser(await signInLink(store, url, next));
}

/** Says whether a link reached the browser or the terminal. */
export async function offerSignIn(store: Store, server: ServerRecord, { open, next }: SignInOptions): Promise<boolean> {
  const url = server.publicUrl ?? server.url;
  const opened = open && (await openSignedIn(store, url, next));
  if (opened) printProgress('Opened Planhold in your browser.');
  const onTerminal = process.stderr.isTTY === true && process.stdout.isTTY === true;
  if (onTerminal)
    printProgress(
      `Sign in with this link, which works once, for 15 minutes:\n\n  ${await signInLink(store, url, next)}\n`,
    );
  return opened || onTerminal;
}

export async function offerSignInTo(server: ServerRecord, options: SignInOptions): Promise<boolean> {
  return closingAfter(await openAndMigrate(server), (store) => offerSignIn(store, server, options));
}

export const HOW_TO_SIGN_IN = 'To sign in, run "planhold login" on a terminal (in a checkout: "npx planhold login").';
