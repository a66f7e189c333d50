import { renderMermaidSVG } from 'beautiful-mermaid';

/** Matches "@import url('https://fonts…');". */
const FONT_IMPORT = /@import url\([^)]*\);/g;
const COLOURS = { bg: 'light-dark(#ffffff, #16171c)', fg: 'light-dark(#191a20, #ececf1)', transparent: true };

/**
 * Puts a Mermaid block's picture above its text, which is folded away. The picture is an image, so nothing in it can
 * run or load. Throws if the text is not a diagram.
 */
export function drawDiagram(code: HTMLElement): void {
  const svg = renderMermaidSVG(code.textContent, { ...COLOURS, padding: 8 })
    .replace(FONT_IMPORT, '')
    .replace('<style>', '<style>:root { color-scheme: light dark; }');
  const picture = Object.assign(new Image(), { alt: 'Diagram', src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  const block = code.parentElement;
  picture.addEventListener('load', () => {
    const text = document.createElement('details');
    block?.before(picture, text);
    text.append(Object.assign(document.createElement('summary'), { textContent: 'Diagram text' }), block ?? '');
  });
}
