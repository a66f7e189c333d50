// Git history and forges. Uncommitted work is judged in ../uncommitted.ts.
import type { Family } from '../../core/rule.ts';

export const GIT: Family = {
  kind: 'git',
  rules: [
    {
      rule: 'force-push',
      effect: 'It force-pushes, which overwrites history on the remote.',
      match: ['git push -f|--force|--force-with-lease|--mirror !-n', 'git push ?+* !-n'],
      held: 'git push -uf origin main',
      passes: 'git push -u origin fix-force',
    },
    {
      rule: 'remote-delete',
      effect: 'It deletes a branch or tag on the remote.',
      match: ['git push -d|--delete|--prune !-n', 'git push ?:?* !-n'],
      held: 'git push origin :old',
      passes: 'git push origin HEAD:new',
    },
    {
      rule: 'rewrite-history',
      effect: "It rewrites the repository's history.",
      match: ['git filter-branch|filter-repo !--analyze|--version', 'git-filter-repo|bfg !--analyze|--version'],
      held: 'git filter-repo --path secrets --invert-paths',
      passes: 'git filter-repo --analyze',
    },
    {
      rule: 'expire-history',
      effect: 'It deletes the commits that only the reflog still holds.',
      match: ['git reflog expire|delete|drop !-n', 'git gc ?--prune=now|--prune=all', 'git prune !-n'],
      held: 'git reflog expire --expire=now --all',
      passes: 'git gc',
    },
    {
      rule: 'forge-delete',
      effect: 'It deletes something on the forge for good.',
      match: [
        'gh|glab|tea repo|release|issue|gist|project|secret|variable|ssh-key|gpg-key|codespace delete|delete-asset|remove',
        'gh repo sync --force',
      ],
      held: 'gh repo delete acme/shop --yes',
      passes: 'gh repo clone acme/shop',
    },
    {
      rule: 'forge-exposure',
      effect: 'It changes who owns a repository or who can see it.',
      match: ['gh repo edit --visibility', 'gh|glab repo archive|transfer'],
      held: 'gh repo edit --visibility public',
      passes: 'gh repo edit --description Shop',
    },
    {
      rule: 'forced-merge',
      effect: "It merges a pull request past the branch's protection.",
      match: ['gh pr merge --admin'],
      held: 'gh pr merge 214 --squash --admin',
      passes: 'gh pr merge 214 --auto',
    },
  ],
};
