/** "src/app/store.ts" gives "store.ts". */
export function fileNameOf(path: string): string {
  return path.split('/').findLast(Boolean) ?? path;
}
