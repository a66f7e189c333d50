import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];

/** Throws where there is no browser: tests that cannot run must fail, not be skipped. */
export function findChromium(): string {
  const chosen = process.env.PLANHOLD_CHROMIUM;
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = (chosen ? [chosen] : [...onPath, chromium.executablePath()]).find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    chosen
      ? `PLANHOLD_CHROMIUM names ${chosen}, which does not exist.`
      : 'No Chromium found. Put one on PATH, name one in PLANHOLD_CHROMIUM, or run `npx playwright install chromium`.',
  );
}

/** Chromium would start a process for the address bar of each new window, which takes a second of every test. */
const ADDRESS_BAR = 'WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,PreloadTopChromeWebUI';
/** The flag replaces Playwright's own, so it repeats those that keep tests steady and the browser off the network. */
const UNSTEADY =
  'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect';
const ONLINE = 'LensOverlay,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch';

export const TEST_FLAGS = [`--disable-features=${ADDRESS_BAR},${UNSTEADY},${ONLINE}`];
