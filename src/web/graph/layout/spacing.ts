import type { Direction } from './types.ts';

export const CARD = { width: 244, height: 72 };
/** For a short chain, which is drawn as one column beside its text. */
export const WIDE_CARD = { width: 348, height: 78 };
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

/** A column is as long as it needs to be, so it never wraps. */
export const COLUMN_SPACING: Spacing = { layerGap: 28, nodeGap: 28, screenAlong: 1e6, screenAcross: SCREEN.width };

export const SPACING: Record<Direction, Spacing> = {
  down: { layerGap: 40, nodeGap: 28, screenAlong: SCREEN.height, screenAcross: SCREEN.width },
  right: { layerGap: 56, nodeGap: 24, screenAlong: SCREEN.width, screenAcross: SCREEN.height },
};
