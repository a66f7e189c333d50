// A canvas cannot read `light-dark()` tokens, so the page resolves them.
const ROLES = [
  'surface',
  'line',
  'line-strong',
  'ink',
  'muted',
  'accent',
  'running',
  'running-soft',
  'done',
  'done-soft',
  'danger',
  'danger-soft',
  'caution',
  'caution-soft',
  'hazard',
  'on-hazard',
] as const;

export type ColourRole = (typeof ROLES)[number];
export type Colours = Record<ColourRole | 'font', string>;

export function readColours(element: HTMLElement): Colours {
  const style = getComputedStyle(element);
  const colours = ROLES.map((role) => {
    element.style.color = `var(--color-${role})`;
    return [role, style.color];
  });
  return { ...Object.fromEntries(colours), font: style.fontFamily };
}

/** Returns a function that stops watching. */
export function watchTheme(changed: () => void): () => void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const chosen = new MutationObserver(changed);
  system.addEventListener('change', changed);
  chosen.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  return () => {
    system.removeEventListener('change', changed);
    chosen.disconnect();
  };
}
