import type { Direction } from './types.ts';

export const CARD = { width: 244, height: 72 };
export const GROUP_HEADER = 40;
export const GROUP_PADDING = 16;

/** The screen that a layout aims to fill. It is fixed, so that everyone sees the same picture. */
export const SCREEN = { width: 1000, height: 660 };

/** Between edges that run side by side. */
export const LANE_GAP = 12;
/** Between a step and its replacement, with room for the link. */
export const REPLACEMENT_GAP = 36;

export interface Spacing {
  layerGap: number;
  nodeGap: number;
  screenAlong: number;
  screenAcross: number;
}

export const SPACING: Record<Direction, Spacing> = {
  down: { layerGap: 40, nodeGap: 28, screenAlong: SCREEN.height, screenAcross: SCREEN.width },
  right: { layerGap: 56, nodeGap: 24, screenAlong: SCREEN.width, screenAcross: SCREEN.height },
};
