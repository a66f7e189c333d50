import { layOut } from '../layout/index.ts';
import type { Layout, LayoutInput } from '../layout/types.ts';

self.onmessage = ({ data }: MessageEvent<{ input: LayoutInput; previous: Layout | undefined }>): void => {
  self.postMessage(layOut(data.input, data.previous));
};
