import { useEffect, useState } from 'react';

/** A module, loaded once it is `wanted`. Not by `lazy`: React keeps a Suspense fallback up for at least 300 ms. */
export function useOnDemand<Module>(load: () => Promise<Module>, wanted: boolean): Module | undefined {
  const [module, setModule] = useState<Module>();
  useEffect(() => {
    if (!wanted) return;
    load().then(setModule, (error: unknown) =>
      setModule(() => {
        throw error;
      }),
    );
  }, [load, wanted]);
  return module;
}
