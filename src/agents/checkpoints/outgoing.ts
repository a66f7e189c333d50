// What may leave the agent's machine of a call's changes.
import type { CallCheckpoint, FilePatch, Withheld } from '../../plan/api/changes.ts';
import { sha256Hex } from '../../plan/text/hash.ts';
import { maskSecrets } from '../../plan/text/secrets.ts';
import { messageOf } from '../../plan/text/wording.ts';
import type { CallUnderWay, Checkpoints } from '../../workspace/checkpoints.ts';
import type { Version } from '../../workspace/shadow.ts';
import type { FileChange, FileDiff } from '../../workspace/tree-diff.ts';

/** These keep a result within what the server takes in one request. */
const MOST = { patch: 500_000, patches: 2_000_000, files: 5000, uncovered: 200 };

const SECRET_NAME =
  /(?:^|\/)(?:\.env(?:rc|\.[^/]*)?|\.(?:npmrc|pypirc|netrc|pgpass|htpasswd|git-credentials|dev\.vars)|id_(?:rsa|dsa|ecdsa|ed25519)|kubeconfig|(?:[^/]*[._-])?(?:secrets?|credentials?|service-?account)(?:\.(?:json|ya?ml|toml|ini|txt|xml|properties))?)$/i;
const SECRET_ENDING = /\.(?:env|pem|key|p8|p12|pfx|jks|keystore|kdbx|ppk|tfvars|tfstate|sqlite3?|db)$/i;
const SECRET_FOLDER = /(?:^|\/)(?:\.ssh|\.aws|\.gnupg|\.kube|\.?secrets)\//i;
const TEMPLATE = /\.(?:example|sample|template|dist)$/i;
const PRIVATE_KEY = /PRIVATE KEY(?: BLOCK)?-----/;
const DIFF_SIGN = /^[-+]/gm;

function looksSecret(path: string): boolean {
  return !TEMPLATE.test(path) && [SECRET_NAME, SECRET_ENDING, SECRET_FOLDER].some((pattern) => pattern.test(path));
}

/** Line by line, so that the hunks keep their lengths. */
function masked(patch: string): string {
  if (maskSecrets(patch.replace(DIFF_SIGN, ' ')).count === 0) return patch;
  return patch
    .split('\n')
    .map((line) => line.slice(0, 1) + maskSecrets(line.slice(1)).text)
    .join('\n');
}

/** Git's ids are hashes of the content, against which a guess at a short secret could be checked. */
export function withHiddenIds({ path, from, before, after }: FileChange, salt: string): FileChange {
  const hidden = (version: Version | null): Version | null =>
    version && { mode: version.mode, id: sha256Hex(salt + version.id).slice(0, 20) };
  return { path, from, before: hidden(before), after: hidden(after) };
}

function outgoing(files: readonly FileDiff[], salt: string, sendsCode: boolean): FilePatch[] {
  let room = MOST.patches;
  const whyWithheld = ({ path, from, patch }: FileDiff): Withheld | undefined => {
    if (patch === '') return undefined;
    if (looksSecret(path) || looksSecret(from ?? '') || PRIVATE_KEY.test(patch ?? '')) return 'secret';
    if (!sendsCode) return 'private';
    return patch === undefined || patch.length > Math.min(room, MOST.patch) ? 'large' : undefined;
  };
  return files.map((file) => {
    const { patch = '', additions, deletions, isBinary } = file;
    const described = { ...withHiddenIds(file, salt), additions, deletions, isBinary };
    const withheld = whyWithheld(file);
    if (withheld) return { ...described, withheld };
    room -= patch.length;
    return { ...described, patch: isBinary ? patch : masked(patch) };
  });
}

export interface CallEnding {
  changedPaths?: string[];
  checkpoint?: CallCheckpoint;
  noCheckpoint?: string;
}

/** Never rejects. `isOk`: the call succeeded. */
export async function endCall(
  checkpoints: Checkpoints,
  call: CallUnderWay,
  isOk: boolean,
  sendsCode: boolean,
): Promise<CallEnding> {
  try {
    const changes = await checkpoints.end(call);
    if (!changes) return {};
    const { id, files, overlaps, named = [] } = changes;
    if (files.length > MOST.files) return { noCheckpoint: `It changed more than ${MOST.files} files.` };
    const seen = files.flatMap(({ path, from }) => (from === undefined ? [path] : [from, path]));
    // An edit that leaves no trace was to an ignored file, or wrote what was there.
    const unseen = isOk && seen.length === 0 ? named : [];
    const uncovered = [...new Set([...changes.uncovered, ...unseen])].slice(0, MOST.uncovered);
    return {
      changedPaths: [...new Set([...seen, ...uncovered])],
      checkpoint: { id, files: outgoing(files, checkpoints.salt, sendsCode), uncovered, overlaps },
    };
  } catch (error) {
    return { noCheckpoint: messageOf(error) };
  }
}
