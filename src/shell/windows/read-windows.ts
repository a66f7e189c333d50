// Follows a line of PowerShell or cmd. Both have simple enough words that one pass over their tokens does it.
import {
  type Dialect,
  joined,
  known,
  type Place,
  type Scope,
  type Stream,
  unknown,
  type Walk,
  type Word,
} from '../core/call.ts';
import { noteRemoval, noteWrite } from '../hazards/file-effects.ts';
import { normalised } from './names.ts';

/** In order: a comment, a redirection, an operator, blanks, a literal string, a string with variables, other text. */
const TOKENS = {
  powershell:
    /(<#[\s\S]*?(?:#>|$)|(?<=^|\s)#[^\n]*)|([\d*]?>>?(?:&\d)?)|(&&|\|\||[$@]?\(|@?\{|[;|&\n)}])|((?:[ \t\r,]|`\r?\n)+)|(@'[\s\S]*?(?:\n'@|$)|'[^']*'?)|(@"[\s\S]*?(?:\n"@|$)|"(?:[^"`]+|`[\s\S])*"?)|(`[\s\S]|\$\{[^}]{0,80}\}|[^\s;|&(){}'"`>,$@]+|[\s\S])/y,
  cmd: /((?<=^|\n)(?:rem |::)[^\n]*)|(\d?>>?(?:&\d)?)|(&&|\|\||[|&\n()])|([ \t\r]+)|((?!))|("[^"]*"?)|(\^[\s\S]|[^\s|&()"^>]+|[\s\S])/iy,
};
const VARIABLE = { powershell: /\$\{?((?:env:)?\w+)\}?/gi, cmd: /%(\w+)%/g };
const SUBEXPRESSION = /\$\(([^()]*)\)?/g;
const QUOTES = /^@?["']|["']@?$/g;
const KEYWORD = /^(?:if|elseif|else|try|catch|finally|while|for|do|return|param)$/i;
/** A value rather than a command: `$_.Name`, `42`, `-not`, `[int]`, `.Count`. */
const VALUE = /^(?:[$\d[!'"-]|@["']|\.[a-z])/i;
/** Methods that only work out a value. */
const PURE_METHOD =
  /(?:\.(?:trim\w*|split|tostring|tolower|toupper|substring|contains|startswith|endswith|add(?:days|hours))|\[math\]::\w+)$/i;
const DELETES = /(?:directory|file)\]::delete$/i;
const DEEPEST = 40;

type WindowsDialect = Exclude<Dialect, 'bash'>;

class WindowsReader {
  private readonly walk: Walk;
  private readonly text: string;
  private readonly dialect: WindowsDialect;
  private readonly scope: Scope;
  private at = 0;

  constructor(walk: Walk, text: string, dialect: WindowsDialect, scope: Scope) {
    this.walk = walk;
    this.text = text;
    this.dialect = dialect;
    this.scope = scope;
  }

  get isDone(): boolean {
    return this.at >= this.text.length;
  }

  private variable(name: string): Word | undefined {
    const bare = name.toLowerCase().replace('env:', '');
    if (bare === 'true' || bare === 'false' || bare === 'null') return known(`$${bare}`);
    if (bare === 'temp' || bare === 'tmp') return this.scope.variables[bare] ?? known('/tmp');
    const given = {
      home: this.walk.context.home ?? '~',
      userprofile: this.walk.context.home ?? '~',
      pwd: this.scope.folder,
    }[bare];
    return this.scope.variables[bare] ?? (typeof given === 'string' ? known(given) : undefined);
  }

  private expand(text: string): Word {
    let isKnown = !text.includes('$(');
    const expanded = text.replace(VARIABLE[this.dialect], (whole, name) => {
      const value = this.variable(name);
      isKnown &&= value?.isKnown === true;
      this.walk.spend(value?.text.length ?? 0);
      return value?.text ?? whole;
    });
    return { text: expanded, isKnown };
  }

  /** Reads statements up to the bracket that closes this block. */
  block(depth: number): Stream {
    if (depth > DEEPEST) throw new RangeError('nested too deeply');
    let words: Word[] = [];
    let parts: Word[] = [];
    let bare = '';
    let redirection: string | undefined;
    let [start, end] = [this.at, this.at];
    let [input, output]: (Stream | undefined)[] = [];
    let isInvoked = false;
    const place = (): Place => ({ scope: this.scope, source: this.text.slice(start, end), span: [start, end] });
    const endBare = (): void => {
      // The name that is assigned to stays as written.
      const isAssigned =
        words.length === 0 &&
        bare.startsWith('$') &&
        this.text
          .slice(this.at - 1, this.at + 3)
          .trimStart()
          .startsWith('=');
      if (bare)
        parts.push(
          isAssigned || (words.length === 0 && /^\$[\w:]+=/.test(bare))
            ? known(bare)
            : this.expand(bare.replace(/^~/, this.dialect === 'cmd' ? '~' : '$HOME')),
        );
      bare = '';
    };
    const endWord = (): void => {
      endBare();
      if (parts.length === 0) return;
      const word = joined(parts, '');
      if (!redirection) words.push(word);
      else if (!['$null', 'nul'].includes(word.text.toLowerCase()))
        noteWrite(
          this.walk,
          place(),
          { ...word, text: word.text.replaceAll('\\', '/') },
          redirection.endsWith('>>') ? 'edits' : 'replaces',
        );
      [parts, redirection] = [[], undefined];
    };
    const endStatement = (): void => {
      endWord();
      if (words.length > 0) output = this.statement(words, place(), input, isInvoked);
      [words, input, isInvoked] = [[], undefined, false];
    };

    while (this.at < this.text.length) {
      const tokens = TOKENS[this.dialect];
      const from = this.at;
      tokens.lastIndex = from;
      const [token = '', comment, redirect, operator, blank, literal, quoted] = tokens.exec(this.text) ?? [];
      this.at += token.length || 1;
      const opens = operator?.endsWith('(') || operator?.endsWith('{');
      if (comment || blank) endWord();
      else if (operator === '&' && this.dialect === 'powershell' && words.length === 0) isInvoked = true;
      else if (operator && !opens) {
        endStatement();
        if (operator === ')' || operator === '}') return output ?? {};
        if (operator === '|') input = output ?? {};
      } else {
        if (words.length === 0 && parts.length === 0 && !bare) start = from;
        end = this.at;
        if (redirect) {
          endWord();
          if (!redirect.includes('&')) redirection = redirect;
        } else if (opens) {
          const method = operator === '(' ? bare : '';
          endBare();
          if (input?.paths?.length === 1) this.scope.variables._ = input.paths[0];
          const inner = this.block(depth + 1);
          const isMethod = method.includes('.') || method.includes('::');
          if (isMethod && !PURE_METHOD.test(method)) this.walk.result.changes = true;
          end = this.at;
          if (DELETES.test(method))
            noteRemoval(
              this.walk,
              place(),
              known((inner.text?.text ?? '').replaceAll('\\', '/').replace(' $true', '')),
              true,
            );
          parts.push(inner.text && !method ? inner.text : unknown(operator?.endsWith('{') ? '{…}' : '$(…)'));
        } else if (literal || quoted) {
          endBare();
          const inside = token.replace(QUOTES, '');
          if (inside.length >= token.length - 1) this.walk.giveUp({ ...place(), source: this.text });
          for (const [, inner = ''] of quoted && this.dialect === 'powershell' ? inside.matchAll(SUBEXPRESSION) : [])
            this.walk.readText(inner, this.dialect, {
              ...this.scope,
              span: this.scope.span ?? [from, this.at],
              depth: this.scope.depth + 1,
            });
          parts.push(literal ? known(inside) : this.expand(inside));
        } else bare += token.length === 2 && '`^'.includes(token.charAt(0)) ? token.charAt(1) : token;
        end = this.at;
      }
    }
    endStatement();
    return output ?? {};
  }

  private statement(words: Word[], place: Place, input: Stream | undefined, isInvoked: boolean): Stream {
    const first = words[0]?.text ?? '';
    const run = (command: Word[]): Stream =>
      command.length > 0
        ? this.walk.run(normalised(command, this.dialect), { ...place, dialect: this.dialect }, input)
        : {};
    if (this.dialect === 'cmd') {
      const lower = words.map(({ text }) => text.toLowerCase());
      if (lower[0] === 'if') return run(words.slice((lower[1] === 'not' ? 1 : 0) + (lower.includes('exist') ? 3 : 2)));
      if (lower[0] === 'for' || lower[0] === 'call') return run(words.slice(lower.indexOf('do') + 1 || 1));
      if (lower[0] !== 'set') return run([{ ...(words[0] as Word), text: first.replace(/^@/, '') }, ...words.slice(1)]);
      const [name = '', value = ''] = joined(words.slice(1)).text.split('=');
      this.scope.variables[name.toLowerCase()] = { text: value, isKnown: joined(words).isKnown };
      this.walk.result.changes = true;
      return {};
    }
    const assigned = /^(\$?[\w:.]+) ?[+-]?=(?!=) ?/.exec(place.source);
    if (assigned) {
      const [whole, name = ''] = assigned;
      // A property or the environment outlives the line.
      if (name.includes('.') || name.includes(':')) this.walk.result.changes = true;
      const rest = place.source.slice(whole.length);
      const scope = { ...this.scope, span: this.scope.span ?? place.span, depth: this.scope.depth + 1 };
      const value = this.walk.readText(rest, this.dialect, scope);
      this.scope.variables[name.toLowerCase().replace(/^\$(?:env:)?/, '')] =
        value.text ?? (value.paths?.[0] || unknown(name));
      return {};
    }
    const isLoop = first.toLowerCase().startsWith('foreach') && !input;
    if (isLoop || KEYWORD.test(first.replace(/[${].*/, '')))
      return first.toLowerCase() === 'return' ? run(words.slice(1)) : {};
    if (isInvoked || !(VALUE.test(place.source) || '({@'.includes(place.source.charAt(0)))) return run(words);
    // `foreach ($file in Get-ChildItem)` has its command after `in`.
    return words[1]?.text === 'in' && words[2]?.text.includes('-') ? run(words.slice(2)) : { text: joined(words) };
  }
}

export function readWindows(walk: Walk, text: string, dialect: WindowsDialect, scope: Scope): Stream {
  const reader = new WindowsReader(walk, text, dialect, scope);
  let output = reader.block(0);
  // A stray closing bracket ends a block early, and what follows it still counts.
  while (!reader.isDone) {
    walk.result.changes = true;
    output = reader.block(0);
  }
  return output;
}
