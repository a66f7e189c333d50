import type { ToolCall } from '../plan/api/gate.ts';
import { sha256Hex } from '../plan/text/hash.ts';
import { folderOf } from './grounds.ts';
import type { Judgement } from './judgement.ts';

export interface CallHashes {
  callHash: string;
  effectHash: string;
}

/** A yes covers one `callHash`. A no covers an `effectHash`, so respelling a declined call does not ask again. */
export function hashesOf(gate: Judgement, call: ToolCall): CallHashes {
  const folder = folderOf(gate, call);
  const changing = call.commands?.filter(({ changes }) => changes) ?? [];
  const isKnown = changing.length > 0 && !call.isOpaque && changing.every(({ args }) => !args.includes(null));
  const effect = isKnown
    ? changing.map((one) => [one.program, one.args, one.folder ?? folder])
    : [call.tool, call.action, folder];
  const hazards = call.hazards?.map(({ rule, target }) => [rule, target]);
  return {
    callHash: sha256Hex(
      JSON.stringify([gate.input.conversationId, call.tool, call.action, folder, call.scripts?.hash]),
    ),
    effectHash: sha256Hex(JSON.stringify([effect, hazards])),
  };
}
