/** A hook gives its own answer after this long. */
export const MAX_WAIT_SECONDS = 86_400;
/** What an agent is told to allow. It runs the tool if this passes, so it must come after the hook's own limit. */
export const HOOK_TIMEOUT_SECONDS = MAX_WAIT_SECONDS + 600;
