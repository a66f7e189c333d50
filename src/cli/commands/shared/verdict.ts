// Waits for a review, and prints its outcome.
import type { PlanholdClient } from '../../../client/api.ts';
import { UnreachableError } from '../../../client/errors.ts';
import { waitForNext } from '../../../client/waiting.ts';
import type { Next, Plan } from '../../../plan/model/schema.ts';
import { inWords } from '../../io/describe.ts';
import { EXIT, exitForNext } from '../../io/exit.ts';
import { printProgress, printResult } from '../../io/output.ts';

const HEADLINES = {
  approved: 'Approved.',
  changes_requested: 'Changes requested.',
  errors: 'The plan has errors.',
  rejected: 'Rejected.',
  cancelled: 'Cancelled.',
  waiting: 'Still waiting.',
} as const;

type Verdict = keyof typeof HEADLINES;

function verdictOf({ status, action, errors }: Next): Verdict {
  if (status === 'rejected' || status === 'cancelled') return status;
  if (action === 'revise') return errors.length > 0 ? 'errors' : 'changes_requested';
  return status === 'active' || status === 'completed' ? 'approved' : 'waiting';
}

/** Prints the verdict, the comments and the plan as approved, and sets the exit status. */
export async function awaitVerdict(
  client: PlanholdClient,
  sent: Plan,
  seconds: number | undefined,
  howToGoOn: string = `To go on waiting, run: planhold next ${sent.id} --wait`,
): Promise<void> {
  const { id, url } = sent;
  const headlines = { ...HEADLINES, waiting: `${HEADLINES.waiting} ${howToGoOn}` };
  printProgress(`"${sent.title}", revision ${sent.revision} (${inWords(sent.status)}): ${url}`);
  if (sent.status === 'in_review' && seconds !== 0) printProgress('Waiting for a reviewer…');
  const next = await waitForNext(client, id, { seconds, until: 'released' }).catch((error) => {
    if (!(error instanceof UnreachableError)) throw error;
    printProgress(error.message);
  });
  if (!next) {
    printResult({ verdict: 'waiting', id, url }, () => headlines.waiting);
    process.exitCode = EXIT.waiting;
    return;
  }

  const verdict = verdictOf(next);
  const { revision, comments, message } = next;
  const approved = verdict === 'approved';
  // Read the plan as of the verdict, because a later revision has not been approved.
  const plan = await client.plan(id, { at: next.seq, retryMs: Infinity });
  const text = approved && (await (await import('./approved-text.ts')).approvedText(client, plan));
  printResult({ verdict, id, url, revision, comments, message, plan }, () =>
    [headlines[verdict], message, text && `The plan as approved:\n\n${text}`].filter(Boolean).join('\n\n'),
  );
  process.exitCode = approved ? EXIT.go : exitForNext(next);
}
