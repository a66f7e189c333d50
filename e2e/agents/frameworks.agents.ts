// The examples that need a framework, run in the folder where `npm run test:agents` has installed those.
import { cpSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { reviewExample } from '../harness/client-example.ts';
import { test } from '../harness/fixtures.ts';
import { ROOT } from '../harness/planhold.ts';
import { ScriptedModel } from './model.ts';

const folder = process.env.PLANHOLD_FRAMEWORKS;
test.describe.configure({ mode: 'default' });

for (const file of folder ? ['langgraph.mjs', 'openai-agents.mjs'] : []) {
  test(`the example ${file} waits for the approval and the confirmation`, async ({ planhold }) => {
    cpSync(join(ROOT, 'examples/clients'), folder!, { recursive: true });
    rmSync(join(folder!, 'node_modules/planhold'), { force: true });
    symlinkSync(ROOT, join(folder!, 'node_modules/planhold'));
    const model = new ScriptedModel();
    await model.start();
    model.script = [{ tool: 'send_newsletter', input: { audience: 'all subscribers' } }];
    const settings = {
      OPENAI_BASE_URL: `${model.url}/v1`,
      OPENAI_API_KEY: 'dummy',
      OPENAI_AGENTS_DISABLE_TRACING: '1',
    };
    await reviewExample(planhold, [process.execPath, join(folder!, file)], settings).finally(() => model.stop());
  });
}
