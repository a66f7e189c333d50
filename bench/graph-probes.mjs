// Measurements that are taken inside a page, the same way for Planhold and for its baselines.

/** Milliseconds from the start of navigation to the frame after the first visible node, and what `beside` selects. */
export async function timeToGraph(page, url, beside = 'body') {
  await page.addInitScript((beside) => {
    window.graphShown = new Promise((resolve, reject) => {
      addEventListener('error', ({ message }) => reject(new Error(message)));
      addEventListener('unhandledrejection', ({ reason }) => reject(new Error(reason)));
      const look = () => {
        const shown =
          document.querySelector('.react-flow__node')?.style.visibility === 'visible' && document.querySelector(beside);
        requestAnimationFrame(shown ? () => resolve(performance.now()) : look);
      };
      look();
    });
  }, beside);
  await page.goto(url, { waitUntil: 'commit' });
  return page.evaluate(() => window.graphShown);
}

/** The mean time of a frame and their count, with one pointer or wheel event a frame, over `frames` or the first four seconds. */
export function frameTime(page, gesture, frames = 120) {
  return page.evaluate(
    async ([gesture, frames]) => {
      const pane = document.querySelector('.react-flow__pane') ?? document.body;
      const viewport = document.querySelector('.react-flow__viewport');
      const { left, top, width } = pane.getBoundingClientRect();
      const at = (dx, dy) => ({
        bubbles: true,
        cancelable: true,
        view: window,
        clientX: left + width / 2 + dx,
        clientY: top + 300 + dy,
      });
      const gestures = {
        // Round a circle 600 px wide, at 16 px a frame.
        pan: (turn) =>
          pane.dispatchEvent(new MouseEvent('mousemove', at(300 * Math.sin(turn), 300 - 300 * Math.cos(turn)))),
        // A pinch in to twice the size and out again.
        zoom: (turn) =>
          pane.dispatchEvent(
            new WheelEvent('wheel', { ...at(0, 0), ctrlKey: true, deltaY: (turn <= Math.PI ? -1000 : 1000) / frames }),
          ),
      };
      const frame = () => new Promise(requestAnimationFrame);
      if (gesture === 'pan') pane.dispatchEvent(new MouseEvent('mousedown', at(0, 0)));
      const views = new Set();
      const start = await frame().then(() => performance.now());
      let count = 0;
      while (count < frames && (count < 5 || performance.now() - start < 4000)) {
        gestures[gesture]((++count / frames) * 2 * Math.PI);
        await frame();
        views.add(viewport?.style.transform);
      }
      const ms = (performance.now() - start) / count;
      if (gesture === 'pan') pane.dispatchEvent(new MouseEvent('mouseup', at(0, 0)));
      if (viewport && views.size < count / 3) throw new Error(`The ${gesture} did not move the view`);
      return { ms, count };
    },
    [gesture, frames],
  );
}

/** Returns a function that gives the processor time that the page's main thread has used, in milliseconds. */
export async function mainThreadClock(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  return async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
  };
}

export function nodePlaces(page) {
  return page.evaluate(() =>
    [...document.querySelectorAll('.react-flow__node')].map((node) => node.style.transform).join(),
  );
}
