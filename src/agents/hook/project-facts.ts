// Looks up a plan's files and commands in the project, on the agent's machine. The command line and the hook both use it.
import { existsSync } from 'node:fs';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { decodePlanFile, readPlan } from '../../formats/index.ts';
import { plannedFilesOf } from '../../plan/checks/planned-files.ts';
import { plannedChecks } from '../../plan/checks/verification.ts';
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { MOST_FACTS, type ProjectFacts } from '../../plan/model/project-facts.ts';
import { commandsInProse } from '../../plan/text/quoted-commands.ts';
import { analyse } from '../../shell/analyse.ts';
import type { SimpleCommand } from '../../shell/analysis.ts';
import { isInstalled, listFiles, nearMatch, scriptsOf, uncommittedAmong } from '../../workspace/project-files.ts';

type Lack = ProjectFacts['lacking'][number];

const BUILT_IN =
  /^(?:cd|echo|export|source|set|unset|test|printf|read|exit|eval|exec|alias|type|wait|trap|pushd|popd|true|false|[.:[]+)$/;
const INTERPRETER = /^(?:node|tsx|python3?|ruby|php)$/;
const PLAIN_NAME = /^\w[\w:.-]{0,100}$/;
const SCRIPT_FILE = /^[\w./-]{1,300}\.(?:[cm]?[jt]s|py|rb|php|sh)$/;
const BUILD_OUTPUT = /(?:^|\/)(?:dist|build|out|target|bin)\//;
/** After these, a line's later commands may run elsewhere, or be there by then. */
const LEAVES_THE_PROJECT =
  /\b(?:ssh|docker|kubectl|npx|bunx|uvx?|poetry|bundle|dlx|exec)\b|--(?:filter|workspace|prefix|cwd)| -[rwCFf]\b/;

/** A plan names files from the project's root or, in a large repository, from the folder that the agent is in. */
interface Project {
  root: string;
  folders: string[];
  /** The plan's files, which it may yet create or add scripts to. */
  planned: string[];
  text: string;
}

function lackOf({ program, args, path, folder }: SimpleCommand, line: string, project: Project): Lack | undefined {
  const { root, planned, text } = project;
  const places = folder === undefined ? [] : resolve(folder) === root ? project.folders : [folder];
  const isPlanned = (name: string): boolean => planned.some((file) => `/${file}`.endsWith(`/${name}`));
  const [first, second] = args;
  const file = path ? relative(root, path) : INTERPRETER.test(program) && first ? first : undefined;
  if (file !== undefined && SCRIPT_FILE.test(file) && !isAbsolute(file) && !BUILD_OUTPUT.test(file)) {
    const isThere = file.startsWith('..') || [root, ...places].some((place) => existsSync(resolve(place, file)));
    const name = line.includes(file) ? file : program;
    return isThere || places.length === 0 || isPlanned(file.replace(/^.*\//, '')) ? undefined : { kind: 'file', name };
  }
  if (path !== undefined || BUILT_IN.test(program) || !PLAIN_NAME.test(program)) return undefined;

  const runsScript =
    /^(?:npm|pnpm|yarn|bun)$/.test(program) && (first === 'run' || (program === 'npm' && first === 'test'));
  const script = program === 'make' || first === 'test' ? first : second;
  if ((runsScript || program === 'make') && script && PLAIN_NAME.test(script) && !SCRIPT_FILE.test(script)) {
    const source = runsScript ? 'package.json' : 'Makefile';
    const known = places.flatMap((place) => scriptsOf(place, source) ?? []);
    const isKnown = places.some((place) => scriptsOf(place, source)) && !isPlanned(source);
    const isBinary = program !== 'npm' && runsScript && isInstalled(script, root);
    const name = [program, ...(first === 'run' ? ['run'] : []), script].join(' ');
    if (isKnown && !known.includes(script) && !isBinary) return { kind: 'script', name };
  }
  const isProvided = text
    .split('\n')
    .some((said) => /\b(?:install|build|add|create)\b/i.test(said) && said.includes(program) && !said.includes(line));
  return isInstalled(program, root) || isProvided ? undefined : { kind: 'program', name: program };
}

function lackingIn({ steps, notes = '' }: ParsedPlan, project: Project): Lack[] {
  const texts = steps.map(({ title, description = '' }) => ({ title, description, files: [] }));
  const lines = new Set([
    ...texts.flatMap(({ title, description }) => commandsInProse(`${title}\n${description}`)),
    ...plannedChecks(texts, notes).flatMap(({ command }) => command ?? []),
  ]);
  const lacks = new Map<string, Lack>();
  for (const line of [...lines].slice(0, MOST_FACTS).filter((each) => !LEAVES_THE_PROJECT.test(each))) {
    for (const command of analyse(line, { root: project.root }).commands) {
      const lack = lackOf(command, line, project);
      if (lack) lacks.set(lack.name, lack);
    }
  }
  return [...lacks.values()].slice(0, MOST_FACTS);
}

async function factsAbout(text: string, root: string, folder: string): Promise<ProjectFacts | undefined> {
  const parsed = readPlan(text);
  const { ofPlan, ofSteps } = plannedFilesOf(parsed);
  const isInside = (path: string): boolean =>
    path !== '' && path.length < 1000 && !isAbsolute(path) && !/(?:^|[\\/])\.\.|[*\0]/.test(path);
  const planned = ofPlan
    .map(({ path }) => path)
    .filter(isInside)
    .slice(0, MOST_FACTS);
  const folders = [...new Set([root, folder])];
  const exists = (path: string): boolean => folders.some((place) => existsSync(join(place, path)));
  if (!planned.some(exists)) return undefined;

  // What a step has begun on is rightly there, or gone, by now.
  const begun = new Set(ofSteps.filter((_, at) => (parsed.steps[at]?.status ?? 'pending') !== 'pending').flat());
  const paths = planned.filter((path) => !begun.has(path));
  const [existing, absent] = [paths.filter(exists), paths.filter((path) => !exists(path))];
  const [files, uncommitted] = await Promise.all([
    absent.length > 0 ? listFiles(root, absent) : [],
    existing.length > 0 ? uncommittedAmong(root, existing) : [],
  ]);
  const missing = absent
    .filter((path) => !files.some((file) => file.endsWith(`/${path}`)))
    .map((path) => ({
      path,
      near: nearMatch(
        path,
        files.filter((file) => file !== path && !planned.includes(file)),
      ),
    }));
  return { existing, missing, uncommitted, lacking: lackingIn(parsed, { root, folders, planned, text }) };
}

/** Undefined in a project that holds none of the plan's files. Facts are advice, so no failure here stops a plan. */
export async function gatherFacts(
  file: string | Uint8Array,
  root: string,
  folder = root,
): Promise<ProjectFacts | undefined> {
  try {
    return await factsAbout(typeof file === 'string' ? file : decodePlanFile(file), root, folder);
  } catch {
    return undefined;
  }
}
