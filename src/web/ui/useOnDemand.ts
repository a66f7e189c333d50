// Modules that are loaded when they are needed. Not by `lazy`: React keeps a Suspense fallback up for at least 300 ms.
import { useEffect, useState } from 'react';
import { useIsPainted } from './useIsPainted.ts';

type Loader<Module> = () => Promise<Module>;

const loaded = new Map<Loader<unknown>, unknown>();

/** From then on, the hooks below give the module at their first render. */
export async function preload<Module>(load: Loader<Module>): Promise<Module> {
  const module = await load();
  loaded.set(load, module);
  return module;
}

/** A module, loaded once it is `wanted`. */
export function useOnDemand<Module>(load: Loader<Module>, wanted: boolean): Module | undefined {
  const [module, setModule] = useState(loaded.get(load) as Module | undefined);
  useEffect(() => {
    if (!wanted) return;
    preload(load).then(setModule, (error: unknown) =>
      setModule(() => {
        throw error;
      }),
    );
  }, [load, wanted]);
  return module;
}

/** A module that must not hold up the first picture, and is loaded straight after it. */
export function useAfterPaint<Module>(load: Loader<Module>): Module | undefined {
  return useOnDemand(load, useIsPainted() || loaded.has(load));
}
