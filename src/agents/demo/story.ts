/** A plan, and what happens to the sample agent as it works through it. Steps are named by title. */
export interface Story {
  plan: string;
  /** The exact command of each irreversible step. */
  actions: Record<string, string>;
  /** A step that fails, why, and the agent's answer. */
  setbacks: Record<string, { reason: string; replan: string }>;
}

export const SEARCH_UPGRADE: Story = {
  plan: `## Plan: Move product search to the new index
**Goal**: Answer every product search from the new index, with results at least as good as today's
**Done when**: The new index has served all searches for a day, and the old one is gone
**Assumptions**: This is a demonstration; the sample agent only pretends to run these steps
**Depth**: deep

### Steps
1. Export the catalogue — write all 1.2 million products to one file
   - Depends on: none
   - Tool/skill: psql
2. Create the new index — use the new analyser and field mappings
   - Depends on: none
   - Tool/skill: curl
3. Load the products — send the file to the new index in one request
   - Depends on: step 1, step 2
   - Tool/skill: curl
   - Risk: the request may be too large
4. Collect sample searches — take last week's 500 most common queries
   - Depends on: none
   - Tool/skill: jq
5. Compare the results — run each sample search against both indexes
   - Depends on: step 3, step 4
   - Tool/skill: node
6. Switch the search alias — point "products" at the new index
   - Depends on: step 5
   - Tool/skill: curl
7. Delete the old index — free its 340 GB of disk
   - Depends on: step 6
   - Tool/skill: curl
   - Risk: irreversible; there is no other copy of its synonyms
`,
  actions: { 'Delete the old index': 'curl -X DELETE https://search.example.com/products-v1' },
  setbacks: {
    'Load the products': {
      reason: 'The index refused the request: 413, larger than 100 MB',
      replan: `### Steps (updated after step 3 failure)
3. Load the products — [FAILED: the request was too large] → pivoted to step 3b
3b. Load the products in batches — send 5,000 at a time, and count them afterwards
   - Depends on: step 1, step 2
   - Tool/skill: node
`,
    },
  },
};
