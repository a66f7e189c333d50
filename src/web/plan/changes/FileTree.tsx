import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChangedFile } from '../../../plan/api/changes.ts';
import { KindMark } from './notes.tsx';

interface TreeProps {
  /** Sorted by path. */
  files: readonly ChangedFile[];
  offPlan: ReadonlySet<string>;
  onPick: (path: string) => void;
  /** The folder that they are all in, with its closing slash. */
  folder?: string;
}

const ROW = 'flex h-6.5 w-full items-center gap-1.5 rounded-md px-1.5 text-left text-xs hover:bg-sunken max-md:h-9';

/** The deepest folder that holds them all. */
function commonFolder(files: readonly ChangedFile[]): string {
  let folder = files[0]?.path ?? '';
  do folder = folder.slice(0, folder.lastIndexOf('/', folder.length - 2) + 1);
  while (!files.every(({ path }) => path.startsWith(folder)));
  return folder;
}

export function FileTree({ files, offPlan, onPick, folder = '' }: TreeProps): ReactNode {
  const entries = new Map<string, ChangedFile[]>();
  for (const file of files) {
    const name = file.path.slice(folder.length, file.path.indexOf('/', folder.length) + 1 || undefined);
    entries.set(name, [...(entries.get(name) ?? []), file]);
  }
  return (
    <ul className={folder ? 'ml-2.5 border-l pl-1' : ''}>
      {[...entries].map(([name, inside]) => {
        const [first] = inside as [ChangedFile];
        const inner = commonFolder(inside);
        return (
          <li key={name}>
            {name.endsWith('/') ? (
              <details open className="[&[open]>summary>svg]:rotate-90">
                <summary className={`${ROW} cursor-pointer text-muted`}>
                  <ChevronRight className="size-3!" />
                  <bdi className="truncate">{inner.slice(folder.length, -1)}</bdi>
                </summary>
                <FileTree files={inside} offPlan={offPlan} folder={inner} onPick={onPick} />
              </details>
            ) : (
              <button type="button" title={first.path} className={ROW} onClick={() => onPick(first.path)}>
                <KindMark change={first.change} />
                <bdi className="truncate">{name}</bdi>
                {offPlan.has(first.path) && (
                  <span
                    role="img"
                    aria-label="Off plan"
                    title="Off plan"
                    className="ml-auto size-1.5 shrink-0 rounded-full bg-caution"
                  />
                )}
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
