// A plan as an OpenTelemetry trace, in OTLP's JSON encoding. Ids are derived, so every export of a span agrees.

import { statusOf } from '../model/status.ts';
import { sha256Hex } from '../text/hash.ts';
import { markOf, narrate } from './narration.ts';
import type { Recording } from './recording.ts';
import { type Span, timelineOf } from './timeline.ts';

const INTERNAL = 1;
const STATUS = { ok: 1, error: 2 };

function attributes(values: Record<string, string | number | boolean | null | undefined>): object[] {
  return Object.entries(values).flatMap(([key, value]): object[] => {
    if (value === null || value === undefined) return [];
    if (typeof value === 'number') return [{ key, value: { intValue: String(value) } }];
    return [{ key, value: typeof value === 'string' ? { stringValue: value } : { boolValue: value } }];
  });
}

function nanoseconds(ms: number): string {
  return String(BigInt(ms) * 1_000_000n);
}

export interface TraceOptions {
  masked: number | null;
  service?: string;
  /** More attributes of the resource. */
  resource?: Record<string, string>;
  /** Leaves out the spans that had begun by this event, as a collector has them already. */
  afterSeq?: number;
}

export function traceOf(recording: Recording, { masked, service, resource: more, afterSeq = 0 }: TraceOptions): object {
  const { last } = recording;
  const { start, end, attempts, waits, chain } = timelineOf(recording);
  const traceId = sha256Hex(last.id).slice(0, 32);
  const idOf = (key: string): string => sha256Hex(`${last.id} ${key}`).slice(0, 16);
  const critical = new Set(chain);
  const frame = (key: string, name: string, from: number, to: number): object => ({
    traceId,
    spanId: idOf(key),
    name,
    kind: INTERNAL,
    startTimeUnixNano: nanoseconds(from),
    endTimeUnixNano: nanoseconds(to),
  });

  const events = [];
  for (const { event, after } of recording.moments()) {
    if (!markOf(event)) continue;
    const told = attributes({ 'planhold.actor': event.actor.name, 'planhold.summary': narrate(event, after) });
    events.push({ timeUnixNano: nanoseconds(Date.parse(event.at)), name: event.type, attributes: told });
  }
  const status = statusOf(last);
  const root = {
    ...frame('plan', last.content.fields.title, start, end),
    attributes: attributes({
      'planhold.plan.id': last.id,
      'planhold.plan.status': status,
      'planhold.project': last.project,
      'planhold.agent': last.agent,
      'planhold.masked': masked,
    }),
    events,
    status:
      last.outcome === 'completed' ? { code: STATUS.ok } : last.outcome ? { code: STATUS.error, message: status } : {},
  };

  const child = (span: Span): object => {
    const shared = {
      'planhold.step.id': recording.steps.get(span.step ?? '')?.id,
      'planhold.critical': critical.has(span),
    };
    const name = span.kind === 'attempt' ? span.label : `Wait: ${span.label}`;
    const base = { ...frame(span.key, name, span.start, span.end), parentSpanId: idOf('plan') };
    if (span.kind !== 'attempt') {
      const wait = {
        'planhold.wait': span.kind,
        'planhold.result': span.ending,
        'planhold.ended_by': span.endedBy,
        'planhold.open': span.isOpen,
      };
      return { ...base, attributes: attributes({ ...shared, ...wait }) };
    }
    const { attempt, worker, tool, result, reason } = span;
    const work = {
      'planhold.attempt': attempt,
      'planhold.worker': worker,
      'planhold.tool': tool,
      'planhold.result': result,
    };
    return {
      ...base,
      attributes: attributes({ ...shared, ...work }),
      links: span.after.map(({ key }) => ({ traceId, spanId: idOf(key) })),
      status: {
        running: {},
        stopped: {},
        completed: { code: STATUS.ok },
        failed: { code: STATUS.error, message: reason },
      }[result],
    };
  };
  const children = [...attempts, ...waits].filter(({ fromSeq }) => fromSeq > afterSeq).map(child);
  const spans = afterSeq > 0 ? children : [root, ...children];
  const resource = {
    attributes: attributes({ ...more, 'service.name': service ?? more?.['service.name'] ?? 'planhold' }),
  };
  return { resourceSpans: [{ resource, scopeSpans: [{ scope: { name: 'planhold' }, spans }] }] };
}
