import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

export function fixture(name: string): Buffer {
  return gunzipSync(readFileSync(new URL(`./versions/${name}.gz`, import.meta.url)));
}
