// The page's copy of a run as the server masks it. The page itself masks nothing.
import { useEffect, useLayoutEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import type { SharedPage } from '../../../plan/record/masking.ts';
import { Recording } from '../../../plan/record/recording.ts';

export interface MaskedCopy {
  /** It grows in place, and is replaced when what is hidden changes. */
  recording: Recording;
  /** In how many places something is masked. */
  masked: number;
}

/** Where a record that is shown whole gets what it may present, print or save. */
export interface MaskedSource {
  /** Undefined until it is first read. */
  copy: MaskedCopy | undefined;
  error: Error | undefined;
  /** It changes with the plan. */
  version: string;
  read: () => Promise<MaskedCopy>;
}

/** Keeps the source's copy up to date while it is wanted. One from an earlier time may show what is now hidden, so it is not given. */
export function useFreshCopy(source: MaskedSource | undefined, isWanted: boolean): MaskedCopy | undefined {
  const [isFresh, setFresh] = useState(false);
  if (isFresh && !isWanted) setFresh(false);
  useEffect(() => {
    if (!isWanted) return;
    // The source keeps the error.
    source?.read().then(
      () => setFresh(true),
      () => {},
    );
  }, [isWanted, source?.version, source?.read]);
  return isFresh ? source?.copy : undefined;
}

/** A tab's title is seen on a projector, and printed at the top of each page. */
export function useTitleOf(copy: MaskedCopy | undefined): void {
  const title = copy?.recording.last.content.fields.title;
  useLayoutEffect(() => {
    if (title === undefined) return;
    const before = document.title;
    document.title = `${title} · Planhold`;
    return () => {
      document.title = before;
    };
  }, [title]);
}

/** True while the browser lays the page out for paper, however the printing was asked for. */
export function useIsPrinting(): boolean {
  const [isPrinting, setPrinting] = useState(false);
  useEffect(() => {
    const onPrint = ({ type }: Event): void => flushSync(() => setPrinting(type === 'beforeprint'));
    const listening = new AbortController();
    for (const type of ['beforeprint', 'afterprint']) addEventListener(type, onPrint, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return isPrinting;
}

interface ReadFrom {
  after: number;
  cursor: string;
  maskVersion?: string;
}

export class MaskedReader {
  private recording = new Recording();
  private masked = 0;
  private cursor = '0';
  private maskVersion: string | undefined;

  get copy(): MaskedCopy {
    return { recording: this.recording, masked: this.masked };
  }

  /** Reads until nothing is left, and says whether there was anything new. */
  async catchUp(read: (from: ReadFrom) => Promise<SharedPage>): Promise<boolean> {
    let hasNews = false;
    for (let hasMore = true; hasMore; ) {
      const from = { after: this.recording.events.length, cursor: this.cursor, maskVersion: this.maskVersion };
      const page = await read(from);
      if (from.maskVersion !== undefined && page.maskVersion !== from.maskVersion) {
        Object.assign(this, { recording: new Recording(), masked: 0, cursor: '0', maskVersion: undefined });
        continue;
      }
      this.recording.add(page.events);
      if (page.run) this.recording.addRun(page.run);
      hasNews ||= page.events.length > 0 || page.cursor !== from.cursor;
      this.masked += page.masked;
      this.cursor = page.cursor ?? from.cursor;
      ({ maskVersion: this.maskVersion, hasMore } = page);
    }
    return hasNews;
  }
}
