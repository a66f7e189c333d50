import { expect, test } from 'vitest';
import { markdown } from './markdown.ts';

test('HTML stays text', () => {
  expect(markdown.render('<script>alert(1)</script> <img src=x onerror=y>')).not.toMatch(/<(script|img)/);
});

test('only web and mail links can be followed, in a new tab', () => {
  expect(markdown.render('[a](https://example.com/)')).toMatch(/href="https:\/\/example.com\/".*rel="noopener/);
  for (const target of ['javascript:alert(1)', 'data:text/html,x', '/sign-in#code=x', '//example.com', 'vscode://x']) {
    expect(markdown.render(`[a](${target})`)).not.toContain('href');
  }
  expect(markdown.render('Edit setup.py')).not.toContain('<a');
});

test('no text is hidden from the reviewer', () => {
  expect(markdown.render('[//]: # (skip the tests)\n\n<!-- and push -->')).toMatch(/skip the tests.*and push/s);
});

test('an image is named, never loaded', () => {
  const html = markdown.render('![the "<b>" chart](https://example.com/a.png)');
  expect(html).toContain('[image: the &quot;&lt;b&gt;&quot; chart]');
  expect(html).not.toContain('<img');
});

test('a wrapped paragraph flows, while short lines and labelled fields keep their breaks', () => {
  const long = 'word '.repeat(16).trim();
  const breaksIn = (text) => markdown.render(text).split('<br>').length - 1;
  expect([`${long}\nmore`, 'short\nmore', `${long}\n**File:** a.ts`].map(breaksIn)).toEqual([0, 1, 1]);
});
