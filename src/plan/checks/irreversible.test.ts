import { describe, expect, it } from 'vitest';
import { hazardsIn } from '../../shell/hazards-in.ts';
import { judgeIrreversibility } from './irreversible.ts';

describe('a command', () => {
  it.each([
    'git push --force origin main',
    'git -C repo push -uf origin main',
    'git push origin +main',
    'git push origin :old',
    'git reset --hard HEAD~3',
    'npm test && npm publish',
    'CI=1 sudo -u deploy env A=b pnpm -r publish',
    'bash -lc "cd x; terraform destroy"',
    'python -m twine upload dist/*',
    'rm -rf /var/lib/data',
    'ls | xargs rm -r',
    'rm -rf /tmp/../home',
    'echo "$(rm -rf ~)"',
    'ssh -i key host "dropdb shop"',
    'aws s3 rm s3://b --recursive',
    'DROP TABLE orders;',
    'begin; delete from orders',
    'psql -c "TRUNCATE orders"',
    'echo "drop table a" | psql',
    'psql <<SQL\nDROP TABLE a;\nSQL',
    'docker compose exec db psql -c "drop database shop"',
    'kubectl -n shop delete pvc data',
    'git push -f --dry-run; git push -f',
  ])('%j is irreversible', (command) => {
    expect(hazardsIn(command)[0]?.effect).toMatch(/^It .*\.$/);
  });

  it.each([
    'git push origin fix-force',
    'git push --follow-tags',
    'git push --force --dry-run',
    'npm publish --dry-run',
    'git clean -fdn',
    'npm run publish-docs',
    'echo "git push --force"',
    'grep -r "DROP TABLE" .',
    'git commit -m "rm -rf /; npm publish"',
    'cat > a.sh <<EOF\nrm -rf /\nEOF',
    'ls # rm -rf /',
    'rm -rf node_modules dist 2>/dev/null',
    'rm --force a.txt',
    'delete from orders where id = 1',
    `psql -c "select 'drop table a'"`,
    'terraform plan -destroy',
    '',
  ])('%j is not', (command) => {
    expect(hazardsIn(command)).toEqual([]);
  });
});

describe('a step', () => {
  const judge = (text) => {
    const [title, description = ''] = text.split(' — ');
    return judgeIrreversibility({ title, description, tool: null, risk: null })?.certain;
  };

  it.each([
    'Drop the production orders table',
    'Drop the `legacy_users` table in production',
    'Drop table orders',
    'Force-push the rewritten branch',
    'Force push to main',
    'Publish the package to npm',
    'Publish v2.1.0',
    'Build and publish the crate',
    'Pay the supplier invoice',
    'Wire $5,000 to the vendor',
    'Refund the affected customers',
    'Email all customers about the outage',
    'Send the newsletter',
    'Send the launch announcement to all subscribers',
    'Delete the production database',
    'Delete all customer records',
    'Clean up — run `terraform destroy`',
    'Run git push --force',
    'Finish the move — drop the old database',
    'Release it — ```sh\nnpm publish\n```',
    '删除生产数据库',
    'Drop the table `old_fish`',
    'Delete the database pond_archive',
    'Delete the old volumes after a week',
    'Run `gem push pond.gem` if the tests pass',
    'If all is well, run `cargo publish` (without `--locked`), and do not stop it',
    'Tidy up — ```console\n$ doppler run -- terraform destroy\n```',
    'Do the destructive part',
    'Deleting a database',
    'Delete the tenant — Log in to the admin portal.',
    'Remove the images — ```sh\npondctl images delete 42\n```',
    'Borrar la base de datos antigua',
    '删除旧的集群',
    '古いボリュームを削除する',
  ])('%j is plainly irreversible', (text) => {
    expect(judge(text)).toBe(true);
  });

  it.each([
    'Delete the old backups',
    'Deploy to production',
    'Rotate the API keys',
    'Send the reminder',
    'Clear it — `rm -rf uploads`',
  ])('%j is doubtful', (text) => {
    expect(judge(text)).toBe(false);
  });

  it.each([
    'Remove the unused import',
    'Delete the dead code',
    'Rewrite the guide — Never:\n- Force-push without asking',
    'Drop support for Node 16',
    'Add a delete account button',
    'Draft the email to customers',
    'Drop the test database',
    'Implement the payment form',
    'Pay attention to the logs',
    'Truncate long names in the table',
    'Publish an event to the queue',
    'Email validation for users',
    'Remove the table component',
    'Write a test that drops the table',
    'Merge it — never run `git push --force`',
    'Set up releases — **Independent Test**: Publish a release',
    'Send a test email to the team',
    'Delete user accounts endpoint',
    'Delete the database helper',
    'Delete the stuck pod — Use the console.',
    'Add a prompt before destructive actions',
    'Run a non-destructive check',
    'Mark the cleanup class as destructive',
    'Guard it — `git push --force` is blocked',
    'Move it — **Rollback:**\n```sh\nterraform destroy\n```',
    '实现删除数据库',
  ])('%j is neither', (text) => {
    expect(judge(text)).toBeUndefined();
  });
});
