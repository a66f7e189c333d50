// Chromium with nothing watching its pages. Under Playwright every request is reported and every `new Error` has its
// script parsed again, which adds to a page's start-up what no user pays.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { findChromium } from '../../e2e/harness/chromium.ts';

const FLAGS = [
  '--headless',
  '--remote-debugging-port=0',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-extensions',
  '--disable-sync',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** A new window loads the browser's own interface, which takes a core for half a second. */
export const WINDOW_MS = 1500;

async function connect(stderr) {
  let address;
  for await (const line of createInterface(stderr)) {
    address = line.match(/ws:\/\/\S+/)?.[0];
    if (address) break;
  }
  if (!address) throw new Error('Chromium did not start');
  stderr.resume();
  const socket = new WebSocket(address);
  const waiting = [];
  socket.on('message', (text) => {
    const { id, result, error } = JSON.parse(text);
    if (error) waiting[id]?.reject(new Error(error.message));
    else waiting[id]?.resolve(result);
  });
  await once(socket, 'open');
  return (method, params = {}, sessionId = undefined) =>
    new Promise((resolve, reject) => {
      socket.send(JSON.stringify({ id: waiting.push({ resolve, reject }) - 1, method, params, sessionId }));
    });
}

/** `origins` is local storage, as in Playwright's `storageState`. */
export async function launchUnwatched(profile, viewport, origins) {
  const child = spawn(findChromium(), [...FLAGS, `--user-data-dir=${profile}`], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const send = await connect(child.stderr);

  /** With the three calls of a Playwright page that the probes use. */
  async function newPage(browserContextId) {
    const { targetId } = await send('Target.createTarget', { url: 'about:blank', browserContextId });
    const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
    const call = (method, params) => send(method, params, sessionId);
    await call('Page.enable');
    await call('Emulation.setDeviceMetricsOverride', { ...viewport, deviceScaleFactor: 1, mobile: false });
    return {
      addInitScript: (script, argument) =>
        call('Page.addScriptToEvaluateOnNewDocument', { source: `(${script})(${JSON.stringify(argument)})` }),
      goto: (url) => call('Page.navigate', { url }),
      async evaluate(script, argument) {
        const expression = `(${script})(${JSON.stringify(argument)})`;
        const { result, exceptionDetails } = await call('Runtime.evaluate', { expression, awaitPromise: true });
        if (exceptionDetails) throw new Error(result.description);
        return result.value;
      },
      close: () => send('Target.closeTarget', { targetId }),
    };
  }

  return {
    /** A first visit: signed in, with an empty cache. */
    async inNewPage(work) {
      const { browserContextId } = await send('Target.createBrowserContext');
      try {
        for (const { origin, localStorage: items } of origins) {
          const page = await newPage(browserContextId);
          await page.goto(`${origin}/api/v1/health`);
          await page.evaluate((all) => all.map(({ name, value }) => localStorage.setItem(name, value)), items);
          await page.close();
        }
        const page = await newPage(browserContextId);
        await sleep(WINDOW_MS);
        return await work(page);
      } finally {
        await send('Target.disposeBrowserContext', { browserContextId });
      }
    },
    async close() {
      child.kill();
      await once(child, 'exit');
    },
  };
}
