import hljs from 'highlight.js/lib/common';

export function highlight(code: HTMLElement, language: string): void {
  if (!hljs.getLanguage(language)) return;
  // The library escapes the text.
  code.innerHTML = hljs.highlight(code.textContent, { language, ignoreIllegals: true }).value;
}
