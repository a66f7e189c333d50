// What is kept of a call in a transcript. The agent's machine is not at hand, so a shell line is judged by itself.
import { FOLDER_FIELDS, PATCHED_FILE, PATH_FIELDS } from '../../formats/transcripts/conventions.ts';
import { stringIn, type ToolCalled, type ToolEnded } from '../../formats/transcripts/happenings.ts';
import type { DigestCall } from '../../plan/api/transcripts.ts';
import { maskBeforeCut, maskSecrets } from '../../plan/text/secrets.ts';
import { clipped } from '../../plan/text/wording.ts';
import { analyse } from '../../shell/analyse.ts';
import type { Hazard } from '../../shell/analysis.ts';
import { pathWithin, resolvePath, withSlashes } from '../../shell/core/paths.ts';
import { isBuildOutput } from '../../shell/core/places.ts';
import { judgeTool } from '../../shell/judge-tool.ts';
import { symbolsIn } from '../symbols.ts';

export interface Folders {
  root: string;
  cwd: string;
}

const LONGEST_COMMAND = 2000;
const LONGEST_ERROR = 600;
const MOST_PATHS = 500;
/** This much more is masked than is kept, so that a cut leaves no part of a secret. */
const MASKED_MARGIN = 10_000;
const MCP_PREFIX = /^mcp__.*__/;
const HOME = /^(?:\/home\/[^/]+|(?:[a-z]:)?\/Users\/[^/]+|\/root)(?=\/|$)/i;
const AGENTS_PLAN = /\/\.claude[\w-]*\/plans\/[^/]+\.md$/;

export function maskedStart(text: string, most: number): string {
  return clipped(maskBeforeCut(text, most).trim(), most);
}

/** Where the loss depends on uncommitted work, only the agent's machine could have told. */
function reasonToHold(all: readonly Hazard[]): string | undefined {
  const hazards = all.filter(({ discard }) => discard?.what !== 'files' || !discard.paths.every(isBuildOutput));
  const hazard = hazards.find(({ discard }) => !discard) ?? hazards[0];
  if (!hazard) return undefined;
  return maskedStart(
    `${hazard.effect}${hazard.discard ? ' That is, if there was work that was not committed.' : ''}`,
    500,
  );
}

type Judged = Pick<DigestCall, 'summary' | 'paths' | 'changes' | 'symbols'> & { hazards: Hazard[] };

function judge({ tool, kind, input, command }: ToolCalled, { root, cwd }: Folders): Judged {
  const first = (...names: string[]): string | undefined => names.map((name) => stringIn(input[name])).find(Boolean);
  const folder = resolvePath(cwd, withSlashes((kind !== 'read' && first(...FOLDER_FIELDS)) || '.')) ?? cwd;
  if (command !== undefined) {
    const dialect = tool === 'PowerShell' || (tool !== 'Bash' && root[1] === ':') ? 'powershell' : 'bash';
    const { changes, hazards, reads, writes } = analyse(command, {
      root,
      cwd: folder,
      home: HOME.exec(root)?.[0],
      dialect,
    });
    return { summary: command, paths: changes ? writes : reads, changes, hazards };
  }
  const patched = kind === 'write' ? first('input', 'patch')?.match(PATCHED_FILE) : undefined;
  const given = patched ?? PATH_FIELDS.flatMap((field) => first(field) ?? []);
  const paths = given.flatMap((path) => resolvePath(folder, withSlashes(path.trim())) ?? []);
  const shown = paths.map((path) => pathWithin(root, path) || path).join(', ');
  const summary =
    first('pattern') ?? (shown || first('url', 'query', 'subject', 'description', 'input', 'chars')) ?? '';
  if (MCP_PREFIX.test(tool)) return { summary, paths, ...judgeTool(tool.replace(MCP_PREFIX, ''), input) };
  const changes = kind !== 'read' && !(paths.length > 0 && paths.every((path) => AGENTS_PLAN.test(path)));
  const symbols = kind === 'write' ? symbolsIn(maskedStart(JSON.stringify(input), 20_000)) : undefined;
  return { summary, paths, changes, symbols, hazards: [] };
}

export function describeCall(call: ToolCalled, folders: Folders, at: string): DigestCall {
  const { summary, paths, hazards, ...judged } = judge(call, folders);
  const within = paths.flatMap((path) => pathWithin(folders.root, path)?.slice(0, LONGEST_COMMAND) || []);
  return {
    type: 'call',
    at,
    id: clipped(call.id, 200),
    tool: clipped(call.tool, 200),
    summary: maskedStart(summary, LONGEST_COMMAND),
    isShell: call.command === undefined ? undefined : true,
    paths: within.slice(0, MOST_PATHS),
    worker: call.worker && clipped(call.worker, 200),
    wouldHold: reasonToHold(hazards),
    outcome: 'unknown',
    ...judged,
  };
}

export function describeEnd({
  outcome,
  exitCode,
  output,
}: ToolEnded): Pick<DigestCall, 'outcome' | 'exitCode' | 'error'> {
  if (outcome !== 'failed' && outcome !== 'refused') return { outcome, exitCode };
  const { text } = maskSecrets(output.slice(-LONGEST_ERROR - MASKED_MARGIN).trim());
  return { outcome, exitCode, error: text.slice(-LONGEST_ERROR) || undefined };
}
