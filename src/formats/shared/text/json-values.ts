// Lenient access to parsed JSON: models and people leave out keys and vary their spelling.
export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function listOf(value: unknown): unknown[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

/** Any value as text. A list of words becomes a Markdown list. */
export function textOf(value: unknown): string {
  if (value === undefined || value === null) return '';
  if (typeof value !== 'object') return String(value);
  const isFlat = Array.isArray(value) && value.every((item) => typeof item !== 'object');
  return isFlat ? value.map((item) => `- ${item}`).join('\n') : JSON.stringify(value);
}

export function countOf(value: unknown): number | undefined {
  const count = typeof value === 'string' ? Number(/\d+/.exec(value.replaceAll(',', ''))?.[0]) : value;
  return typeof count === 'number' && Number.isFinite(count) && count >= 0 ? count : undefined;
}

function spelling(key: string): string {
  return key.toLowerCase().replace(/[\s_-]/g, '');
}

/** An object's members, each taken once, so that those left over can be kept as text. */
export class JsonFields {
  private readonly left = new Map<string, [key: string, value: unknown]>();

  constructor(object: JsonObject) {
    for (const entry of Object.entries(object)) if (entry[1] !== undefined) this.left.set(spelling(entry[0]), entry);
  }

  has(name: string): boolean {
    return this.left.has(name);
  }

  /** The first of these members that is present. Names are lower case, without "_" or "-". */
  take(...names: string[]): unknown {
    const name = names.find((candidate) => this.left.has(candidate)) ?? '';
    const value = this.left.get(name)?.[1];
    this.left.delete(name);
    return value;
  }

  text(...names: string[]): string | undefined {
    const value = this.take(...names);
    return value === undefined ? undefined : textOf(value);
  }

  /** What was not taken, as Markdown. */
  rest(ignored: RegExp): string[] {
    return [...this.left].flatMap(([name, [key, value]]) => {
      const text = ignored.test(name) ? '' : textOf(value);
      if (!text || text === '{}') return [];
      const words = key.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ').toLowerCase();
      return `**${words.charAt(0).toUpperCase()}${words.slice(1)}:**${/\n|^- /.test(text) ? '\n\n' : ' '}${text}`;
    });
  }
}

export function paragraphs(parts: readonly (string | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}
