// npm run bench -- secrets PATH…: scores the masker. docs/secrets.md has the method.
// A JSON file is a list of {text, secret}. A folder holds no secret, so whatever is hidden there is a false alarm.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { findSecrets, maskSecrets } from '../src/plan/text/secrets.ts';

/** A secret counts as hidden only if no stretch of this many of its characters is left. */
const LONGEST_LEFT = 6;

function isHidden({ text, secret }) {
  const masked = maskSecrets(text).text;
  const around = text.replaceAll(secret, '\0');
  const size = Math.min(LONGEST_LEFT, secret.length);
  const stretches = Array.from({ length: secret.length - size + 1 }, (_, at) => secret.slice(at, at + size));
  return !masked.includes(secret) && !stretches.some((part) => masked.includes(part) && !around.includes(part));
}

function scoreSet(path) {
  const cases = JSON.parse(readFileSync(path, 'utf8'));
  const missed = cases.filter((one) => !isHidden(one));
  for (const { text } of missed) console.log(`missed: ${JSON.stringify(maskSecrets(text).text)}`);
  console.log(`${path}: ${cases.length - missed.length} of ${cases.length} secrets hidden`);
}

/** A JSON file is read as its strings, as Planhold would meet them. */
function textsOf(path) {
  const content = readFileSync(path, 'utf8');
  if (!/\.jsonl?$/.test(path)) return [content];
  const texts = [];
  const collect = (_key, value) => {
    if (typeof value === 'string') texts.push(value);
    return value;
  };
  try {
    for (const part of path.endsWith('.jsonl') ? content.trim().split('\n') : [content]) JSON.parse(part, collect);
    return texts;
  } catch {
    return [content];
  }
}

function scoreFolder(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  const files = paths.filter((path) => statSync(path).isFile());
  let [alarms, characters, milliseconds] = [0, 0, 0];
  for (const path of files) {
    const hidden = new Map();
    for (const text of textsOf(path)) {
      const began = performance.now();
      const spans = findSecrets(text);
      milliseconds += performance.now() - began;
      characters += text.length;
      for (const [start, end] of spans) hidden.set(text.slice(start, end), text.slice(Math.max(0, start - 40), start));
    }
    for (const [value, before] of hidden)
      console.log(`hidden in ${path}: ${JSON.stringify(`${before}«${value.slice(0, 80)}»`)}`);
    alarms += hidden.size;
  }
  const speed = (characters / milliseconds / 1000).toFixed(1);
  console.log(`${folder}: ${alarms} values hidden in ${files.length} files, at ${speed} MB a second`);
}

for (const path of process.argv.slice(2)) (statSync(path).isDirectory() ? scoreFolder : scoreSet)(path);
