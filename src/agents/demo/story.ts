import type { StoryName } from '../../plan/record/demo-project.ts';

/** A plan, and what happens to the sample agent as it works through it. Steps are named by title. */
export interface Story {
  plan: string;
  /** The exact command of each irreversible step. */
  actions: Record<string, string>;
  /** The steps that fail, each with a reason and a re-plan. Without a re-plan, the step fails on every attempt. */
  setbacks: Record<string, { reason: string; replan?: string }>;
}

const MIGRATION: Story = {
  plan: `## Plan: Move invoices to the new database
**Goal**: Serve every invoice from the new database, with no row lost
**Done when**: Billing has run on the new database for a day, and the old one is gone
**Assumptions**: This is a demonstration; the sample agent only pretends to run these steps
**Depth**: deep

### Steps
1. Back up the old database — take a snapshot, and restore it once as a test
   - Depends on: none
   - Tool/skill: pg_dump
2. Create the new tables — partition the invoices by month
   - Depends on: none
   - Tool/skill: psql
3. Copy the invoices — all 41 million rows in one transaction
   - Depends on: step 1, step 2
   - Tool/skill: psql
   - Risk: the transaction may run too long
4. Collect sample queries — take last week's 500 most common ones
   - Depends on: none
   - Tool/skill: jq
5. Compare the results — run each sample query against both databases
   - Depends on: step 3, step 4
   - Tool/skill: node
6. Switch billing over — point its connection at the new database
   - Depends on: step 5
   - Tool/skill: kubectl
7. Drop the old database — free its 340 GB of disk
   - Depends on: step 6
   - Tool/skill: psql
   - Risk: irreversible; the snapshot lacks whatever was written since
`,
  actions: { 'Drop the old database': 'psql -c "DROP DATABASE billing_old"' },
  setbacks: {
    'Copy the invoices': {
      reason: 'The copy hit the 30-minute statement timeout',
      replan: `### Steps (updated after step 3 failure)
3. Copy the invoices — [FAILED: it timed out] → pivoted to step 3b
3b. Copy the invoices month by month — count the rows after each month
   - Depends on: step 1, step 2
   - Tool/skill: node
`,
    },
  },
};

const CODING: Story = {
  plan: JSON.stringify({
    title: 'Let customers reset their password',
    sub_problems: [
      { title: 'Store reset codes', description: 'Keep a hash of each code, with its expiry.', depends_on: [] },
      { title: 'Write the message', description: 'Plain text and HTML, in three languages.', depends_on: [] },
      {
        title: 'Add the request route',
        description: 'Answer alike whether or not the account exists.',
        depends_on: ['Store reset codes', 'Write the message'],
      },
      { title: 'Add the reset form', description: 'Take a code only once.', depends_on: ['Store reset codes'] },
      {
        title: 'Test the whole flow',
        description: 'Cover expired and reused codes.',
        depends_on: ['Add the request route', 'Add the reset form'],
      },
    ],
    apis: [{ name: 'hmac.compare_digest', version_requirement: 'Python 3.3+', purpose: 'Compare codes safely' }],
    risks: [
      { risk: 'Codes could be guessed', mitigation: 'Use 256 random bits', severity: 'high' },
      { risk: 'The route could flood an inbox', mitigation: 'Allow three requests an hour', severity: 'medium' },
    ],
    files_affected: [
      { path: 'accounts/reset.py', change_type: 'create' },
      { path: 'accounts/urls.py', change_type: 'modify' },
    ],
    estimated_loc: 540,
  }),
  actions: {},
  setbacks: {},
};

const MISSION: Story = {
  plan: JSON.stringify({
    goal: 'Clear the table and put the dishes away',
    max_steps: 12,
    open_tasks: [
      { action: 'Stack the bowls', done_condition: 'the bowls are in one stack' },
      { action: 'Put the stack on the shelf', done_condition: 'the stack is on the shelf' },
      { action: 'Open the drawer', done_condition: 'the drawer is open' },
      { action: 'Put the glass lid in the drawer', done_condition: 'the lid is in the drawer' },
    ],
  }),
  actions: {},
  setbacks: { 'Put the glass lid in the drawer': { reason: 'The gripper slips on the wet glass' } },
};

export const STORIES: Record<StoryName, Story> = { migration: MIGRATION, coding: CODING, mission: MISSION };
