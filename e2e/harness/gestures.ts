// What a reviewer does, in the page's own words.
import type { Locator, Page } from 'playwright/test';
import { expect } from 'playwright/test';

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole('button', { name, exact: true });
}

export function step(page: Page, id: string): Locator {
  return page.locator(`[data-step-id="${id}"]`);
}

/** A step in the plan's text. */
export function stepText(page: Page, id: string): Locator {
  return page.getByRole('region', { name: `Step ${id}`, exact: true });
}

export function decisionBar(page: Page): Locator {
  return page.getByRole('region', { name: 'Decision' });
}

export function details(page: Page): Locator {
  return page.getByRole('complementary', { name: 'Details' });
}

export async function expectPlanStatus(page: Page, status: string): Promise<void> {
  await expect(page.locator('[data-plan-status]')).toHaveAttribute('data-plan-status', status);
}

export async function showView(page: Page, name: string): Promise<void> {
  await page.getByRole('tab', { name }).click();
}

export async function signIn(page: Page, token: string): Promise<void> {
  await page.getByLabel('Access token').fill(token);
  await button(page, 'Sign in').click();
  await button(page, 'Account and theme').waitFor();
}

/** Sends the open dialog by its button `name`. */
export async function submitDialog(page: Page, name: string, text?: string): Promise<void> {
  const dialog = page.getByRole('dialog');
  if (text) await dialog.getByRole('textbox').fill(text);
  await button(dialog, name).click();
  await expect(dialog).toBeHidden();
}

export async function decide(page: Page, name: string, text?: string): Promise<void> {
  if (name === 'Approve' && text) {
    await button(page, 'More actions').click();
    await page.getByRole('menuitem', { name: 'Approve with a note' }).click();
  } else await button(page, name).click();
  // An approval opens no dialog where it has nothing to say.
  if (name === 'Approve') {
    const dialog = page.getByRole('dialog');
    await dialog.or(page.locator('[data-plan-status]:not([data-plan-status=in_review])')).first().waitFor();
    if (!(await dialog.isVisible())) return;
  }
  await submitDialog(page, name, text);
}
