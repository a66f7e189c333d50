// Tells the shell commands that a plan quotes from its other code: names, paths, output.
import { proseLines } from './prose.ts';

const PROGRAMS = new Set(
  `npm npx pnpm yarn bun bunx deno node tsx tsc vitest jest playwright eslint biome prettier turbo nx vite python python3
  pip uv uvx poetry pytest ruff mypy pyright tox hatch go gofmt golangci-lint cargo make cmake ctest just mise task bazel
  mvn gradle dotnet swift xcodebuild flutter dart bundle rails rake rspec rubocop ruby php composer phpunit mix zig nix
  docker docker-compose podman kubectl helm terraform tofu pulumi ansible-playbook aws gcloud az gh git curl wget psql
  mysql sqlite3 redis-cli bash sh shellcheck pre-commit cd ls cat grep rg find diff echo mkdir mv cp rm touch jq sudo
  systemctl ssh`.split(/\s+/),
);
/** Programs that verify something with no argument. */
const RUNS_ALONE =
  /^(?:make|pytest|tsc|vitest|jest|tox|rspec|rubocop|phpunit|ctest|mypy|pyright|rake|just|\.\/\S+(?<!\.\w+)|\S+\.sh)$/;
/** Programs whose names also start English sentences. */
const ALSO_A_WORD = /^(?:go|make|just|find|task|mix|touch|bundle|diff|cat|node|swift)$/;
const ASSIGNMENTS = /^(?:[A-Z_][A-Z\d_]*=\S* +)+/;
const CODE_SPAN = /`([^`]{2,500})`/g;
const LONGEST_LEAD_IN = 100;
const RUN_BEFORE = /\b(?:run|execute|re-?run|ejecutar?)\W{0,3}$|运行|执行/i;
const PROGRAM_AND_ARGUMENT = /^[a-z][\w-]* +[-\w./"'][^(){};=]*$/;
const NOT_A_PROGRAM = /^(?:import|from|export|const|let|var|return|class|def|type|await|new|if|not|no|the|error|use)$/;

export function isShellFence(language: string): boolean {
  return /^(?:|bash|sh|shell|zsh|console|terminal|powershell|pwsh|cmd)$/.test(language);
}

/** `expected` says that a command belongs here, as after "Run", so that an unknown program counts too. */
export function looksLikeCommand(text: string, expected: boolean): boolean {
  const line = text.replace(ASSIGNMENTS, '');
  const [program = '', ...rest] = line.split(' ');
  if (rest.length === 0) return RUNS_ALONE.test(program) || (expected && PROGRAMS.has(program));
  if (PROGRAMS.has(program)) return expected || !ALSO_A_WORD.test(program) || !/ (?:the|an?|sure|to|that) /.test(line);
  if (/^(?:\.\/|(?:vendor\/|\.venv\/)?bin\/|scripts\/)\S+$/.test(program)) return true;
  return expected && !NOT_A_PROGRAM.test(program) && PROGRAM_AND_ARGUMENT.test(line.replace(/(["']).*?\1|--\S+/g, 'x'));
}

/** The commands among the code spans of a line. */
export function commandsIn(line: string): string[] {
  return [...line.matchAll(CODE_SPAN)].flatMap(({ 1: code = '', index }) => {
    const command = code.trim().replace(/^\$ /, '');
    return looksLikeCommand(
      command,
      index === 0 || RUN_BEFORE.test(line.slice(Math.max(0, index - LONGEST_LEAD_IN), index)),
    )
      ? command
      : [];
  });
}

/** The commands that a text tells its reader to run: those after "run", and the plain lines of its shell fences. */
export function commandsInProse(markdown: string): string[] {
  return [...proseLines(markdown)].flatMap(({ text, kind, language, indent }) => {
    if (kind !== 'code') return /\b(?:run|execute)\b|^`[^`]+`$/i.test(text) ? commandsIn(text) : [];
    const command = text.replace(/^\$ /, '');
    return language !== '' && isShellFence(language) && indent < 4 && looksLikeCommand(command, false) ? command : [];
  });
}
