/** Below Tailwind's `md`: there is no room for a side panel. */
export const narrowScreen = matchMedia('(width < 48rem)');
