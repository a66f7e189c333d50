// Expands a word as far as the line itself says what it holds.
import { forEachChild, type ParsedScript, type SyntaxNode, type Word as WordNode, type WordPart } from 'unbash';
import { joined, known, type Scope, type Stream, unknown, type Walk, type Word } from '../core/call.ts';

export interface Expander {
  walk: Walk;
  /** Follows a substitution's commands, and gives what they print. */
  substitute(script: ParsedScript, scope: Scope): Stream;
  /** Follows whatever runs inside a part whose value is not worked out. */
  visit(node: SyntaxNode, scope: Scope): void;
}

const BLANKS = /[ \t\n]+/;
const POSITION = /^[1-9]$/;
const ALL_ARGUMENTS = /^"?\$(?:[@*]|\{[@*]\})"?$/;
const WHOLE_ARRAY = /^"?\$\{(\w+)\[[@*]\]\}"?$/;
/** `{a,b}` with nothing nested. */
const PLAIN_CHOICES = /^\{[^{}$`'"\\]*\}$/;
const MOST_FIELDS = 64;
const COST_OF_FIELD = 20;

function variable(name: string, { walk }: Expander, scope: Scope): Word | undefined {
  if (POSITION.test(name)) return scope.positional && (scope.positional[Number(name) - 1] ?? known(''));
  if (name === '@' || name === '*') return scope.positional && joined(scope.positional);
  const value = scope.variables[name];
  if (value) return value;
  if (name === 'PWD' && scope.folder) return known(scope.folder);
  if (name === 'HOME') return known(scope.host ? '~' : (walk.context.home ?? '~'));
  return name === 'TMPDIR' ? unknown('/tmp/') : undefined;
}

function partValue(part: WordPart, expander: Expander, scope: Scope): Word {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return known(part.value);
    case 'DoubleQuoted':
    case 'LocaleString':
      return expandParts(part.parts, expander, scope);
    case 'SimpleExpansion':
      return variable(part.text.slice(1), expander, scope) ?? unknown(part.text);
    case 'ParameterExpansion': {
      const { operation } = part;
      const value = part.prefix ? undefined : variable(part.parameter, expander, scope);
      if (part.index) expander.visit(part.index, scope);
      if (!operation) return (!part.index && value) || unknown(part.text);
      if (operation.type !== 'Default' || operation.operator.endsWith('+')) {
        expander.visit(operation, scope);
        return unknown(part.text);
      }
      const fallback = expandWhole(operation.operand, expander, scope);
      if (value?.text) return value;
      if (operation.operator.endsWith('?')) return unknown(part.text);
      return value ? fallback : unknown(fallback.text || part.text);
    }
    case 'CommandExpansion': {
      const { text, paths } = part.script ? expander.substitute(part.script, scope) : ({} as Stream);
      if (paths) return unknown(joined(paths).text);
      return text ? { ...text, text: text.text.trimEnd() } : unknown(part.text);
    }
    default:
      forEachChild(part, (child) => expander.visit(child, scope));
      return { text: part.text, isKnown: part.type === 'Glob' || part.type === 'ExtendedGlob' };
  }
}

export function expandParts(parts: readonly WordPart[], expander: Expander, scope: Scope): Word {
  const values = parts.map((part) => partValue(part, expander, scope));
  for (const { text } of values) expander.walk.spend(text.length);
  return joined(values, '');
}

function withHome(word: Word, { text }: WordNode, expander: Expander, scope: Scope): Word {
  if (text !== '~' && !text.startsWith('~/')) return word;
  return { ...word, text: `${variable('HOME', expander, scope)?.text}${word.text.slice(1)}` };
}

/** As in an assignment, where nothing is split. */
export function expandWhole(node: WordNode, expander: Expander, scope: Scope): Word {
  return withHome(node.parts ? expandParts(node.parts, expander, scope) : known(node.value), node, expander, scope);
}

/** As an argument, which may become several or none. */
export function expandFields(node: WordNode, expander: Expander, scope: Scope): Word[] {
  if (!node.parts) return [expandWhole(node, expander, scope)];
  if (scope.positional && ALL_ARGUMENTS.test(node.text)) return scope.positional;
  const array = scope.variables[WHOLE_ARRAY.exec(node.text)?.[1] ?? ''];
  if (array) return array.text.split(BLANKS).map((text) => ({ ...array, text }));
  const done: Word[] = [];
  let open = [known('')];
  let isQuoted = false;
  const append = (choices: Word[]): void => {
    expander.walk.spend(open.length * choices.length * COST_OF_FIELD);
    open = open.flatMap((start) =>
      choices.map(({ text, isKnown }) => ({ text: start.text + text, isKnown: start.isKnown && isKnown })),
    );
  };
  for (const part of node.parts) {
    const choices =
      part.type === 'BraceExpansion' && PLAIN_CHOICES.test(part.text) && part.text.slice(1, -1).split(',');
    if (choices && choices.length > 1 && choices.length * open.length <= MOST_FIELDS) {
      append(choices.map(known));
      continue;
    }
    const value = expandParts([part], expander, scope);
    isQuoted ||= part.type.endsWith('Quoted');
    const isSplit = part.type.endsWith('Expansion') && (value.isKnown || !value.text.includes('$'));
    for (const [at, text] of (isSplit ? value.text.split(BLANKS) : [value.text]).entries()) {
      if (at > 0) done.push(...open.splice(0, open.length, known('')));
      append([{ ...value, text }]);
    }
  }
  return done
    .concat(open)
    .filter(({ text }) => isQuoted || text !== '')
    .map((word) => withHome(word, node, expander, scope));
}
