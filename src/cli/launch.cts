// Loads only the code that the command needs. It is CommonJS, which starts faster than an ES module.

const args = process.argv.slice(2);

// A hook runs on every tool call and these commands on every step, so each goes straight to one built file.
if (/^hook \w+(?: --(?:handover|notify|quiet|wake|send-code))*$/.test(args.join(' '))) require('./hook.cjs');
else {
  // A reader such as `head` may close the pipe early. That must not change the exit status.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  if (/^(submit|next|start|complete|fail|list|show)$/.test(args[0] ?? '')) require('./steps.cjs');
  else if (args[0] === 'run') require('./run.cjs');
  else import('./all-commands.ts');
}
