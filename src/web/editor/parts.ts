import type { Parts } from './slots.tsx';

export { EditSession } from './session.ts';

export const parts: Parts = {};
