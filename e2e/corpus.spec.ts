// Other people's plans, where a corpus lies beside the checkout.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './harness/fixtures.ts';
import { decide, details, expectPlanStatus, showView } from './harness/gestures.ts';
import { ROOT } from './harness/planhold.ts';

const CORPUS = join(ROOT, '../shared/corpus');
/** Unit tests read every file. To take each through the browser too, set PLANHOLD_WHOLE_CORPUS=1. */
const EVERY = process.env.PLANHOLD_WHOLE_CORPUS ? 1 : 4;
const ADDITION = 'Nothing is to be deployed on a Friday.';

for (const folder of ['steps-md', 'plan-mode'].filter((name) => existsSync(join(CORPUS, name)))) {
  for (const name of readdirSync(join(CORPUS, folder)).filter((_, at) => at % EVERY === 0)) {
    test(`${folder}/${name} is drawn, read, revised and approved`, async ({ page, planhold }) => {
      const text = readFileSync(join(CORPUS, folder, name), 'utf8');
      const file = planhold.writeFile(name, text);
      const first = planhold.spawn('review', file);
      await page.goto(await first.printed(/http\S+\/plans\/[\w-]+/));
      await expect(page.locator('[data-step-id]').first()).toBeAttached();
      await decide(page, 'Request changes', 'Say when it may be deployed.');
      expect(await first.exit).toBe(3);
      expect(first.stdout).toContain('Say when it may be deployed.');

      planhold.writeFile(name, text.replace(/^#.*$/m, `$&\n\n${ADDITION}\n`));
      const second = planhold.spawn('review', file);
      await expect(page.getByText('Review revision 2')).toBeVisible();
      await expect(details(page)).toContainText(ADDITION);
      await showView(page, 'Document');
      const document = page.locator('article.prose-document');
      await expect(document).toContainText(ADDITION);
      await expect(document.getByRole('button').first()).toBeVisible();
      await decide(page, 'Approve', 'Go ahead.');
      expect(await second.exit).toBe(0);
      expect(second.stdout).toContain('Go ahead.');
      await expectPlanStatus(page, 'active');
    });
  }
}
