// The ways in which a Markdown text could be read, for a reviewer to choose from.
import type { Reading } from '../../plan/api/readings.ts';
import { parseDocument } from '../shared/outline/document.ts';
import { describeSeries, lengthOf, markedSeries, weighedSeries } from './choose-steps.ts';
import { AS_ONE_STEP } from './read-document.ts';
import { seriesId } from './series.ts';
import { tablesOf } from './tables.ts';

const MOST_SERIES = 4;

/** The likeliest first. */
export function markdownReadings(text: string): Pick<Reading, 'id' | 'label'>[] {
  const document = parseDocument(text);
  const tables = tablesOf(document);
  const series = weighedSeries(document, tables, markedSeries(document, tables)).filter((each) => lengthOf(each) > 1);
  return [
    ...series.slice(0, MOST_SERIES).map((each) => ({ id: seriesId(each), label: describeSeries(each) })),
    { id: AS_ONE_STEP, label: 'The whole text as one step' },
  ];
}
