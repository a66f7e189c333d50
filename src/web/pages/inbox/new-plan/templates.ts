// Plans to start from, in Planhold's JSON.
interface Template {
  name: string;
  hint: string;
  plan: { goal?: string; doneWhen?: string; steps: object[] };
}

function step(id: number, title: string, after: number[], more: object = {}): object {
  return { id: String(id), title, dependsOn: after.map(String), ...more };
}

export const TEMPLATES: readonly Template[] = [
  { name: 'Blank', hint: 'No steps yet', plan: { steps: [] } },
  {
    name: 'Fix a bug',
    hint: 'A failing test comes first',
    plan: {
      goal: 'Remove the cause of the bug',
      doneWhen: 'A test that showed the bug passes, and so does the rest of the suite',
      steps: [
        step(1, 'Reproduce the bug', []),
        step(2, 'Write a failing test', [1], { doneWhen: 'The test fails for the reported reason' }),
        step(3, 'Find the cause', [1]),
        step(4, 'Fix the cause', [2, 3]),
        step(5, 'Run the test suite', [4], { doneWhen: 'No test fails' }),
      ],
    },
  },
  {
    name: 'Ship a release',
    hint: 'Publishing waits for you',
    plan: {
      goal: 'Put the next version in the hands of its users',
      doneWhen: 'A fresh install of the new version works',
      steps: [
        step(1, 'Run the test suite', [], { doneWhen: 'No test fails' }),
        step(2, 'Write the release notes', []),
        step(3, 'Build the package', [1, 2]),
        step(4, 'Publish the package', [3], { irreversible: true }),
        step(5, 'Install the published version', [4], { doneWhen: 'It starts and reports the new version' }),
      ],
    },
  },
  {
    name: 'Migrate data',
    hint: 'Back up, copy, compare, switch',
    plan: {
      goal: 'Serve the data from its new place',
      doneWhen: 'The application runs on the new store, and no record is missing',
      steps: [
        step(1, 'Back up the old store', [], { doneWhen: 'The backup has been restored once' }),
        step(2, 'Create the new schema', []),
        step(3, 'Copy the records', [1, 2]),
        step(4, 'Compare the two stores', [3], { doneWhen: 'Counts and checksums agree' }),
        step(5, 'Switch the application to the new store', [4]),
        step(6, 'Delete the old store', [5], { irreversible: true }),
      ],
    },
  },
];
