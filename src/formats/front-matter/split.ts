import { parseDocument } from 'yaml';
import { isObject, type JsonObject } from '../shared/text/json-values.ts';

export interface FrontMatter {
  data: JsonObject;
  /** The file with its front matter blanked, so that its lines keep their numbers. */
  body: string;
}

const BARE_TEXT = /^(\s*(?:- )?)(content|name|overview|title|description): ([^"'|>\s].*)$/;

/** Cursor leaves text unquoted even where it holds a colon, which is not YAML. */
function quoteBareText(lines: string[]): string[] {
  const quoted: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const [, margin, key, first] = BARE_TEXT.exec(lines[at] ?? '') ?? [];
    const text = [first];
    while (margin !== undefined && (lines[at + 1] ?? '').search(/\S/) > margin.length) text.push(lines[++at]?.trim());
    quoted.push(margin === undefined ? (lines[at] ?? '') : `${margin}${key}: ${JSON.stringify(text.join(' ').trim())}`);
  }
  return quoted;
}

export function splitFrontMatter(text: string): FrontMatter | undefined {
  const opening = /^\s*---[ \t]*\n(?=\s*[\w-]+:)/.exec(text.slice(0, 2000));
  const close = opening ? text.indexOf('\n---', opening[0].length - 1) : -1;
  if (!opening || close === -1) return undefined;
  const lines = text.slice(opening[0].length, close).replaceAll('\t', '  ').split('\n');
  try {
    const document = parseDocument(quoteBareText(lines).join('\n'), {
      schema: 'failsafe',
      uniqueKeys: false,
      prettyErrors: false,
      logLevel: 'silent',
    });
    const data: unknown = document.toJS();
    const end = close + '\n---'.length;
    return isObject(data) ? { data, body: text.slice(0, end).replace(/[^\n]+/g, '') + text.slice(end) } : undefined;
  } catch {
    return undefined;
  }
}
