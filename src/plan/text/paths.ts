// Finds the paths of a project's files in a line of prose.

export interface PathInText {
  path: string;
  /** Where the mention starts and ends, with its backticks, link target and line numbers. */
  start: number;
  end: number;
  /** It is followed by line numbers, so the file exists already. */
  hasLines: boolean;
}

const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));

/** Without a folder, only these tell a file from a member such as `user.name`. */
const EXTENSIONS = wordSet(`ts tsx mts cts js jsx mjs cjs vue svelte astro py pyi ipynb rb erb rake go rs java kt kts
  scala swift m mm c h cc cpp hpp cs csproj fs php ex exs heex erl clj hs ml lua dart zig r jl sol sh bash zsh ps1 bat
  sql prisma graphql gql proto html css scss sass less md mdx mdc rst adoc txt json jsonc jsonl yaml yml toml ini cfg
  conf xml plist gradle properties tf tfvars hcl nix lock mod sum csv svg png j2 tmpl twig cmake gd xaml razor`);
const WHOLE_NAME =
  /^(?:(?:Make|Docker|Container|Gem|Rake|Proc|Just|Jenkins|Caddy|Pod|Vagrant)file(?:\.[\w-]+)?|justfile|LICENSE|CODEOWNERS|\.env(?:\.[a-z.]+)?|\.[a-z]+(?:ignore|rc|config|attributes))$/;
/** Products and members that are spelled like files. */
const PRODUCT =
  /^(?:node|next|nuxt|vue|react|express|nest|three|chart|d3|p5|alpine|ember|angular|solid|auth|day|moment|pdf|video|socket|transformers|discord)\.js$/i;
const MEMBER = /^(?:(?:res|response|req|request|resp|this|self|ctx|c|r|e)\.\w+|\w\.\w)$/i;
const HOST = /^(?:[\w-]+\.)+(?:com|org|net|io|dev|ai|app|co|in)\//;
/** A code span, a link, or a run of the characters that paths are made of. */
const CANDIDATE = /`([^`]{1,300})`|\[`?([^\]`\s]{1,300})`?\]\([^()\s]{0,400}\)|[^\s`*"'“”(),;|<>[\]，。、：（）]+/g;
const PATH =
  /^(?:\.\/)?((?:[\p{L}\d_.@$+()[\]-]+\/)*([\p{L}\d_.$+[\]-]+))((?::~?L?\d|#L\d)[\d\s,:L+–-]*|::?[A-Za-z_][\w:.]*(?:\(\))?)?$/u;
const MAY_HOLD_PATH = /\w\.[a-z]|\.[a-z]{3}|[a-z]file\b|LICENSE|CODEOWNERS/;

function isFile(path: string, name: string, isCode: boolean): boolean {
  if (WHOLE_NAME.test(name)) return true;
  const dot = name.lastIndexOf('.');
  const extension = name.slice(dot + 1);
  if (dot < 1 || HOST.test(path) || path.includes('../') || path[0] === '@') return false;
  if (path === name) return EXTENSIONS.has(extension) && !PRODUCT.test(name) && !MEMBER.test(name);
  // "Node.js/Next.js" and "a.ts/b.ts" are alternatives, not a folder and its file.
  if (/\.(?:[jt]sx?|py|md|json)\//.test(path)) return false;
  return EXTENSIONS.has(extension) ? isCode || !PRODUCT.test(name) : isCode && /^[a-z]{2,10}$/.test(extension);
}

/** Paths outside the project, patterns and addresses are left out. */
export function pathsIn(text: string): PathInText[] {
  if (!MAY_HOLD_PATH.test(text)) return [];
  const found: PathInText[] = [];
  for (const { 0: whole, 1: code, 2: link, index: start } of text.matchAll(CANDIDATE)) {
    const written = code ?? link ?? whole.replace(/[.:!?]+$/, '');
    if (written.length > 300 || !MAY_HOLD_PATH.test(written)) continue;
    const [, path, name = '', place] = PATH.exec(written.replaceAll('\\', '/')) ?? [];
    const end = start + (code || link ? whole : written).length;
    const isPartOfMore = !code && !link && (/[*>}\]]/.test(text[start - 1] ?? '') ? /^[./_-]/.test(written) : false);
    if (path && !isPartOfMore && text[end] !== '(' && isFile(path, name, code !== undefined))
      found.push({ path, start, end, hasLines: place !== undefined });
  }
  return found;
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** With its closing slash, or empty at the root. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}
