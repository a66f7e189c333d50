// Commands that change Planhold itself. Its files are judged in ../own-files.ts.
import type { Family } from '../../core/rule.ts';

export const PLANHOLD: Family = {
  kind: 'planhold',
  rules: [
    {
      rule: 'own-hooks',
      effect: "It changes or removes Planhold's hooks.",
      match: [
        'planhold connect',
        'npm|pnpm|yarn|bun ... uninstall|remove|rm|un|unlink ?planhold',
        'claude|gemini|openclaw plugin|plugins|extensions uninstall|remove|disable ?planhold*',
        'openclaw config set|unset ?*planhold*',
      ],
      held: 'planhold connect claude --undo',
      passes: 'planhold doctor',
    },
    {
      rule: 'own-store',
      effect: "It changes Planhold's records, its policy or who may decide.",
      match: ['planhold delete|restore|move|login', 'planhold token !list', 'planhold policy ?*.json|-|/*'],
      held: 'planhold delete p1 --yes',
      passes: 'planhold list',
    },
    {
      rule: 'undo',
      effect: "It takes back a run's changes to the project's files.",
      match: ['planhold undo'],
      held: 'planhold undo p1 --yes',
      passes: 'planhold diff p1',
    },
  ],
};
