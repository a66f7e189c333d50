import { type ComponentType, type ReactNode, useEffect, useState } from 'react';

/**
 * A component whose script is fetched when it is first rendered, or earlier by `preload`. It works like React's `lazy`,
 * but without Suspense, which keeps a fallback on screen for at least 300 ms.
 */
export function lazyComponent<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  fallback: ReactNode = null,
): ComponentType<Props> & { preload(): Promise<unknown> } {
  let cached: ComponentType<Props> | undefined;
  async function loadAndCache(): Promise<ComponentType<Props>> {
    cached ??= await load();
    return cached;
  }

  function Lazy(props: Props): ReactNode {
    const [{ Loaded, error }, setResult] = useState<{ Loaded?: typeof cached; error?: unknown }>({ Loaded: cached });
    useEffect(() => {
      if (Loaded) return;
      loadAndCache().then(
        (component) => setResult({ Loaded: component }),
        (reason: unknown) => setResult({ error: reason }),
      );
    }, [Loaded]);
    if (error) throw error;
    return Loaded ? <Loaded {...props} /> : fallback;
  }

  // A failed preload is reported when the component renders.
  return Object.assign(Lazy, { preload: () => loadAndCache().catch(() => undefined) });
}
