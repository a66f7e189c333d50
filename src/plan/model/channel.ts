// The API's schemas for chat and webhook channels. Import with `import type` where zod must not load.
import { z } from 'zod';

const name = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^\P{Cc}*$/u, 'must hold no control character');
const secret = z
  .string()
  .trim()
  .max(500)
  .regex(/^[\w:+/=.-]+$/, 'holds a character that no such key has');
const address = z.url({ protocol: /^https?$/ }).max(2000);

/** The chat that a request came from. It picks among an admin's channels, and can never name a host. */
export const conversationSchema = z.object({
  channel: name.describe('telegram, feishu, lark or slack. With any other the plan has no card.'),
  account: name.optional(),
  chat: name,
  thread: name.optional(),
});

export const channelSchema = z.strictObject({
  kind: z.enum(['telegram', 'feishu', 'lark', 'slack', 'webhook']),
  secret: secret.optional().describe("The bot's token, the app's secret, or whsec_… Left out, the stored one stays."),
  appId: name.optional().describe('Feishu and Lark.'),
  url: address.optional().describe("A webhook's address, or another than the service's own."),
  proxy: z
    .url({ protocol: /^(?:https?|socks5)$/ })
    .max(2000)
    .optional()
    .describe('Used instead of HTTPS_PROXY. Its password is not given back, and stays if left out.'),
  account: name.optional().describe('Serves conversations on this account of the agent.'),
  chat: name.optional().describe('For plans that came from no conversation.'),
  thread: name.optional(),
  project: name.optional().describe('Only for plans of this project.'),
});

export const channelStatusSchema = channelSchema
  .omit({ secret: true })
  .extend({
    name: z.string(),
    lastSentAt: z.string().nullable(),
    lastFailure: z.object({ at: z.string(), text: z.string() }).nullable(),
  })
  .meta({ id: 'Channel' });

export type Conversation = z.infer<typeof conversationSchema>;
export type ChannelSettings = z.infer<typeof channelSchema>;
export type ChannelStatus = z.infer<typeof channelStatusSchema>;
