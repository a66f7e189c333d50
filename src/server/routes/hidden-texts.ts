// Texts that a reviewer hides from everything that leaves a plan masked.
import { z } from 'zod';
import { HIDDEN_TEXT_LIMITS, type HiddenText } from '../../plan/api/sharing.ts';
import { Problem } from '../../plan/model/problem.ts';
import { nameField, planParams } from './fields.ts';
import type { ApiRouter, Services } from './services.ts';

const { shortest, longest, count } = HIDDEN_TEXT_LIMITS;
const config = { access: 'decide' } as const;
const tags = ['Records'];
const hiddenText = z.object({ id: z.string(), text: z.string(), hiddenBy: z.string(), hiddenAt: z.string() });
const response = { 200: z.object({ hidden: z.array(hiddenText) }) };
const textField = z
  .string()
  .trim()
  .min(shortest)
  .max(longest)
  .regex(/^[^\0\p{Cs}]*$/u, 'it has a character that no text can hold');

export function hiddenTextRoutes(api: ApiRouter, { store, log, access }: Services): void {
  /** Guests who wait for news are woken, and so read the plan again. */
  const afterChange = async (plan: string): Promise<{ hidden: HiddenText[] }> => {
    access.announceLinksEnded();
    return { hidden: await store.hiddenTexts.list(plan) };
  };

  api.get(
    '/plans/:id/hidden',
    {
      config,
      schema: {
        operationId: 'hiddenTexts',
        tags,
        summary: 'List the texts hidden from guests',
        params: planParams,
        response,
      },
    },
    async ({ params }) => ({ hidden: await store.hiddenTexts.list((await log.state(params.id)).id) }),
  );

  api.post(
    '/plans/:id/hidden',
    {
      config,
      schema: {
        operationId: 'hideText',
        tags,
        summary: 'Hide a text, in any case of its letters, wherever the plan leaves masked',
        params: planParams,
        body: z.object({ text: textField }),
        response,
      },
    },
    async ({ params, body, actor }) => {
      const { id } = await log.state(params.id);
      if ((await store.hiddenTexts.list(id)).length >= count)
        throw new Problem('invalid_request', `A plan can have ${count} hidden texts. Show one again first.`);
      await store.hiddenTexts.add(id, body.text, actor.name);
      return afterChange(id);
    },
  );

  api.delete(
    '/plans/:id/hidden/:hidden',
    {
      config,
      schema: {
        operationId: 'showText',
        tags,
        summary: 'Show a hidden text again',
        params: planParams.extend({ hidden: nameField }),
        response,
      },
    },
    async ({ params }) => {
      if (!(await store.hiddenTexts.remove(params.id, params.hidden)))
        throw new Problem('not_found', 'This plan has no hidden text with that id.');
      return afterChange(params.id);
    },
  );
}
