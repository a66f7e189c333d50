// capabilities.md and environment.md are free-form, so each statement is classed as "available" or "missing".
export interface Statements {
  /** The lower-case words of the statements about what is available. */
  present: Set<string>;
  /** Maps each word for something missing to the statement that says it is missing. */
  absent: Map<string, string>;
  denials: string[];
}

const DENIAL =
  /\b(?:no|not|none|never|cannot|without|missing|unavailable|disabled|blocked|denied|lacks?|lacking|absent|false|offline|forbidden|unsupported|gaps?)\b|n['’]t\b|[❌✗✘🚫]|\[ \]/iu;
const NO_LIMIT =
  /\b(?:no|without) (?:known )?(?:restrictions?|limits?|limitations?|issues|problems|password|auth\w*)\b|\bnot (?:restricted|blocked|limited|sandboxed)\b/gi;

const CLAUSE_BREAK = /[;(]|\. |,? but |(?:,| [-–—]) (?=no \w|not? (?!installed|available|found))/i;
const BARE_DENIAL = /^\W*(?:not (?:installed|available|found)|missing|unavailable|disabled)\W*$/i;
const BEFORE_ALTERNATIVE = /\b(?:use|instead|only)\b(?<!(?:not|n't|read-) ?(?:use|only))/i;

export function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d](?:[\p{L}\d_+]|[.-](?=[\p{L}\d]))*/gu) ?? [];
}

function denies(text: string): boolean {
  return DENIAL.test(text.replace(NO_LIMIT, ''));
}

export function readStatements(markdown: string): Statements {
  const statements: Statements = { present: new Set(), absent: new Map(), denials: [] };
  let underDenial = false;
  for (const raw of markdown.split('\n')) {
    const line = raw
      .trim()
      .slice(0, 2000)
      .replace(/^[-*+] /, '')
      .replace(/[*`]/g, '');
    if (/^#|:$/.test(line)) {
      underDenial = denies(line);
      continue;
    }
    // "git, jq; no docker" and "psql (no superuser)" say both things.
    const clauses = line.startsWith('|') ? [line] : line.split(CLAUSE_BREAK);
    clauses.forEach((clause, at) => {
      const isBareDenial = BARE_DENIAL.test(clauses[at + 1] ?? '');
      const isDenied = underDenial || isBareDenial || denies(clause);
      // What follows "use" is available: "no wget, use curl".
      const [denied = '', instead = ''] = isDenied ? clause.split(BEFORE_ALTERNATIVE) : ['', clause];
      if (denied || /read-only/i.test(clause)) statements.denials.push(denied || clause);
      for (const word of wordsIn(denied)) statements.absent.set(word, line);
      for (const word of wordsIn(instead)) statements.present.add(word);
    });
  }
  return statements;
}
