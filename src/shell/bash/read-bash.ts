// Follows a Bash text in the order in which it runs, and hands each simple command to the walk.

import type { Function as FunctionNode, Redirection, SyntaxNode } from 'unbash';
import { type Assignment, type Case, type Command, type For, forEachChild, type ParsedScript, parse } from 'unbash';
import type { Walk, Word } from '../core/call.ts';
import { joined, known, type Place, pathOf, type Scope, type Stream, subshell, unknown } from '../core/call.ts';
import { isOption } from '../core/options.ts';
import { fitsGlob } from '../core/paths.ts';
import { noteRead, noteWrite } from '../hazards/file-effects.ts';
import { type Expander, expandFields, expandParts, expandWhole } from './expand.ts';
import { assign } from './variables.ts';

const DECLARES = new Set(['export', 'local', 'declare', 'typeset', 'readonly']);
const DESCRIPTOR = /^(?:\d+-?|-)$/;
const SUBSTITUTION_BRACKET = /[$<>]\(|\$\{|[)}]/g;
const LONG_TEXT = 2000;
const DEEPEST_SUBSTITUTION = 32;
const MOST_ROUNDS = 20;
const LONGEST_CASE = 200;

class BashReader implements Expander {
  readonly walk: Walk;
  private source: string;
  private readonly functions = new Map<string, FunctionNode>();
  private readonly uncalled = new Set<FunctionNode>();
  /** Above zero inside something that may not run. */
  private branches = 0;

  constructor(walk: Walk, source: string) {
    this.walk = walk;
    this.source = source;
  }

  read(scope: Scope, input?: Stream): Stream {
    const output = this.visit(parse(this.source), scope, input);
    // An agent's shell may outlive the line, so a function that the line only defines can run later.
    if (!scope.script) for (const { body } of this.uncalled) this.visit(body, subshell(scope));
    return output;
  }

  substitute(script: ParsedScript, scope: Scope): Stream {
    return this.visit(script, subshell(scope));
  }

  private placeOf({ pos, end }: SyntaxNode, scope: Scope): Place {
    // For an unfinished word, the parser's end can lie past the text.
    return { scope, source: this.source.slice(pos, end), span: [pos, Math.min(end, this.source.length)] };
  }

  visit(node: SyntaxNode, scope: Scope, input?: Stream): Stream {
    this.walk.spend(1);
    switch (node.type) {
      case 'Script':
        return this.script(node, scope, input);
      case 'Statement':
        return this.visit(node.command, node.background ? subshell(scope) : scope, input);
      case 'CompoundList':
        return this.sequence(node.commands, scope, input);
      case 'BraceGroup':
        return this.visit(node.body, scope, input);
      case 'Subshell':
        return this.visit(node.body, subshell(scope), input);
      case 'Pipeline':
        return (
          node.commands.reduce<Stream | undefined>(
            (piped, command) => this.visit(command, node.commands.length > 1 ? subshell(scope) : scope, piped),
            input,
          ) ?? {}
        );
      case 'AndOr': {
        const first = this.sequence(node.commands.slice(0, 1), scope, input);
        const rest = this.perhaps(() => this.sequence(node.commands.slice(1), scope, input));
        return node.operators.includes('||') ? {} : together([first, rest]);
      }
      case 'Redirected':
        return this.redirected(node.redirects, this.placeOf(node, scope), input, (given) =>
          this.visit(node.command, scope, given),
        );
      case 'Command':
        return this.command(node, scope, input);
      case 'Function':
        this.functions.set(node.name.value, node);
        this.uncalled.add(node);
        this.walk.result.changes = true;
        return {};
      case 'For':
        return this.loop(node, scope, input);
      case 'Case':
        return this.choice(node, scope, input);
      default:
        this.perhaps(() => forEachChild(node, (child) => this.visit(child, scope, input)));
        return {};
    }
  }

  private perhaps<Result>(follow: () => Result): Result {
    this.branches++;
    const result = follow();
    this.branches--;
    return result;
  }

  private sequence(nodes: readonly SyntaxNode[], scope: Scope, input?: Stream): Stream {
    return together(nodes.map((node) => this.visit(node, scope, input)));
  }

  private script(node: ParsedScript, scope: Scope, input?: Stream): Stream {
    // The parser reads a nested script again at each level.
    this.walk.spend(node.end - node.pos);
    const outer = this.source;
    // Positions inside nested backticks count from the start of their own text.
    const inner = node.source === undefined ? scope : { ...scope, span: scope.span ?? this.wholeSpan() };
    this.source = node.source ?? outer;
    const output = this.sequence(node.commands, inner, input);
    if (node.errors?.length) this.walk.giveUp(this.placeOf(node, inner));
    this.source = outer;
    return output;
  }

  private wholeSpan(): Place['span'] {
    return [0, this.source.length];
  }

  private loop({ name, wordlist, body }: For, scope: Scope, input?: Stream): Stream {
    const values = wordlist?.flatMap((word) => expandFields(word, this, scope)) ?? scope.positional ?? [];
    const isListed = values.length > 0 && values.length <= MOST_ROUNDS;
    for (const value of isListed ? values : [unknown(`$${name.value}`)]) {
      assign(this.walk, scope, name.value, value);
      this.perhaps(() => this.visit(body, scope, input));
    }
    return {};
  }

  /** In a script, only the branch that its arguments choose counts. */
  private choice({ word, items }: Case, scope: Scope, input?: Stream): Stream {
    const value = expandWhole(word, this, scope);
    let isDecidable = scope.script !== undefined && value.isKnown && value.text.length < LONGEST_CASE;
    for (const { pattern, body, terminator } of items) {
      const choices = pattern.map((choice) => expandWhole(choice, this, scope));
      const isPlain = choices.every(({ text, isKnown }) => isKnown && !text.includes('[') && !text.includes('('));
      if (isDecidable && isPlain && !choices.some(({ text }) => fitsGlob(text, value.text))) continue;
      this.perhaps(() => this.visit(body, scope, input));
      if (terminator && terminator !== ';;') isDecidable = false;
      if (isDecidable && isPlain) break;
    }
    return {};
  }

  private redirected(
    redirects: readonly Redirection[],
    place: Place,
    piped: Stream | undefined,
    run: (input?: Stream) => Stream,
  ): Stream {
    const { scope } = place;
    let input = piped;
    const outputs: { target: Word; appends: boolean; isStandard: boolean }[] = [];
    for (const redirect of redirects) {
      if (redirect.type === 'HereDoc') {
        const { parts, text } = redirect.body;
        input = { text: parts ? expandParts(parts, this, scope) : known(text) };
        continue;
      }
      if (!redirect.target) continue;
      const { operator, descriptor } = redirect;
      const [part] = redirect.target.parts ?? [];
      if (part?.type === 'ProcessSubstitution' && part.script) {
        const printed = this.substitute(part.script, scope);
        if (operator === '<') input = printed;
        continue;
      }
      const target = expandWhole(redirect.target, this, scope);
      if (operator === '<<<') input = { text: target };
      else if (operator === '<') {
        noteRead(this.walk, scope, target);
        input = { file: target };
      } else if (!(operator.endsWith('&') && DESCRIPTOR.test(target.text))) {
        const isStandard = !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 1);
        outputs.push({ target, appends: operator.endsWith('>>'), isStandard });
      }
    }
    const before = { ...place, scope: { ...scope } };
    const output = run(input);
    for (const { target, appends, isStandard } of outputs) {
      noteWrite(this.walk, before, target, appends ? 'edits' : 'replaces');
      const path = pathOf(target, before.scope);
      if (path && isStandard && output.text)
        this.walk.written.set(path, `${(appends && this.walk.written.get(path)) || ''}${output.text.text}\n`);
    }
    return outputs.some(({ isStandard }) => isStandard) ? SILENT : output;
  }

  private assignment({ name, value, append, index }: Assignment, scope: Scope, isExported: boolean): void {
    if (index) this.visit(index, scope);
    const given =
      value.type === 'Word'
        ? expandWhole(value, this, scope)
        : joined(value.elements.flatMap((element) => expandFields(element, this, scope)));
    assign(this.walk, scope, name, append || index ? unknown(`$${name}`) : given, isExported, this.branches === 0);
  }

  private command(node: Command, scope: Scope, piped?: Stream): Stream {
    const place = this.placeOf(node, scope);
    const name = node.name?.value ?? '';
    const isExported = name === 'export' || (DECLARES.has(name) && node.args.some(({ text }) => text === '-x'));
    const words = node.name ? [...expandFields(node.name, this, scope)] : [];
    let input = piped;
    for (const arg of node.args) {
      const [part] = (arg.type === 'Word' && arg.parts) || [];
      if (arg.type === 'Assignment') this.assignment(arg, scope, isExported);
      else if (part?.type === 'ProcessSubstitution' && part.script && arg.text === part.text) {
        input = this.substitute(part.script, scope);
        words.push(known('/dev/stdin'));
      } else for (const field of expandFields(arg, this, scope)) words.push(field);
    }
    const assignments = node.prefix.filter((item) => item.type === 'Assignment');
    const own = words.length > 0 && assignments.length > 0 ? subshell(scope) : scope;
    for (const assignment of assignments)
      if (name !== 'read' || assignment.name !== 'IFS') this.assignment(assignment, own, own !== scope);
    return this.redirected(node.redirects, place, input, (given) => {
      if (words.length === 0 || this.changesState(words, scope, given)) return SILENT;
      const defined = this.functions.get(words[0]?.text ?? '');
      if (!defined) return this.walk.run(words, { ...place, scope: own }, given);
      this.uncalled.delete(defined);
      this.functions.delete(defined.name.value);
      const inside = { ...own, positional: words.slice(1) };
      const output = this.visit(defined.body, inside, given);
      scope.folder = inside.folder;
      this.functions.set(defined.name.value, defined);
      return output;
    });
  }

  /** Carries out a built-in command that sets variables, and says whether it was one. */
  private changesState([first, ...rest]: Word[], scope: Scope, input?: Stream): boolean {
    const name = first?.text ?? '';
    const names = rest.map(({ text }) => text).filter((text) => !isOption(text));
    if (name === 'set' && rest.some(({ text }, at) => text === '--' || (at === 0 && !'-+'.includes(text.charAt(0)))))
      scope.positional = undefined;
    else if (name === 'shift')
      scope.positional = this.branches === 0 ? scope.positional?.slice(Number(names[0] ?? 1)) : undefined;
    else if (name === 'read' || name === 'unset') {
      const path = name === 'read' && input?.paths?.length === 1 ? input.paths[0] : undefined;
      for (const each of names) assign(this.walk, scope, each, unknown(path?.text ?? `$${each}`));
    } else if (DECLARES.has(name)) {
      for (const each of names) {
        const [variable = ''] = each.split('=', 1);
        const value = (each === variable && scope.variables[each]) || unknown(`$${variable}`);
        assign(this.walk, scope, variable, value, name === 'export');
      }
    } else return false;
    return true;
  }
}

const SILENT: Stream = { text: known('') };

/** What several commands print, one after another. */
function together(streams: Stream[]): Stream {
  const printing = streams.filter(({ text }) => text?.text !== '');
  if (printing.length <= 1) return printing[0] ?? SILENT;
  const texts = printing.flatMap(({ text }) => text ?? []);
  if (texts.length === 0) return {};
  return { text: joined(texts.length < printing.length ? [...texts, unknown('')] : texts, '\n') };
}

/** The parser's time is the length times the depth of substitutions, so a long text is checked before it is parsed. */
function checkNesting(text: string): void {
  let depth = 0;
  for (const [bracket] of text.length > LONG_TEXT ? text.matchAll(SUBSTITUTION_BRACKET) : []) {
    depth = Math.max(0, depth + (bracket.length === 2 ? 1 : -1));
    if (depth > DEEPEST_SUBSTITUTION) throw new RangeError('nested too deeply');
  }
}

export function readBash(walk: Walk, text: string, scope: Scope, input?: Stream): Stream {
  checkNesting(text);
  return new BashReader(walk, text).read(scope, input);
}
