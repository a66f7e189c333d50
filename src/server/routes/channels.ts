// Routes for chat channels and webhooks. Only these can set a destination host, and none returns a stored secret.
import { randomBytes, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { SendFailure } from '../../channels/service.ts';
import {
  type ChannelSettings,
  type ChannelStatus,
  channelSchema,
  channelStatusSchema,
} from '../../plan/model/channel.ts';
import { Problem } from '../../plan/model/problem.ts';
import { ownWords } from '../../plan/record/masking.ts';
import type { StoredChannel } from '../../store/outbox.ts';
import { adminRoute, nameField } from './fields.ts';
import { siteUrl } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

const WEBHOOK_SECRET = /^whsec_[A-Za-z0-9+/]{32,86}={0,2}$/;

const params = z.object({ name: nameField.max(100) });
const listing = z.object({ channels: z.array(channelStatusSchema) });

function withoutPassword(proxy: string | undefined): string | undefined {
  return proxy && Object.assign(new URL(proxy), { password: '' }).href;
}

function statusOf({
  name,
  settings: { secret: _secret, ...settings },
  sent_at,
  failure,
  failed_at,
}: StoredChannel): ChannelStatus {
  return {
    name,
    ...settings,
    proxy: withoutPassword(settings.proxy),
    lastSentAt: sent_at,
    lastFailure: failure && failed_at ? { at: failed_at, text: failure } : null,
  };
}

function checkComplete({ kind, secret, url, appId }: ChannelSettings): void {
  const lack = (what: string): never => {
    throw new Problem('invalid_request', `A ${kind} channel needs ${what}.`);
  };
  if (kind === 'webhook' && !url) lack('a url');
  if (kind === 'webhook' && !WEBHOOK_SECRET.test(secret ?? ''))
    lack('a secret of whsec_ and 24 to 64 bytes in base64, or none');
  if ((kind === 'feishu' || kind === 'lark') && !appId) lack('an appId');
  if (!secret) lack('its secret, and again after a change of kind, url or proxy');
}

async function sendTest(settings: ChannelSettings, link: string): Promise<void> {
  const [{ serviceOf }, { sendWebhook }] = await Promise.all([
    import('../../channels/routing.ts'),
    import('../../channels/webhook.ts'),
  ]);
  const { signal } = new AbortController();
  const { kind, chat, thread } = settings;
  const service = serviceOf(kind);
  if (!service)
    return sendWebhook(
      settings,
      { id: `msg_${randomUUID()}`, payload: { type: 'test', timestamp: new Date().toISOString(), data: ownWords({}) } },
      signal,
    );
  if (!chat)
    throw new Problem('invalid_request', 'This channel has no chat of its own to send a test to. Give it one.');
  const notice = ownWords({ heading: 'A test from Planhold', lines: ['This channel works.'], link });
  await service.post({ settings, plainness: 1, signal }, { chat, thread }, { notice }, randomUUID());
}

export function channelRoutes(api: ApiRouter, services: Services): void {
  const { store, outboxWorker } = services;
  const find = async (name: string): Promise<StoredChannel | undefined> =>
    (await store.outbox.channels()).find((channel) => channel.name === name);
  const list = async (): Promise<z.infer<typeof listing>> => ({
    channels: (await store.outbox.channels()).map(statusOf),
  });

  api.get('/channels', adminRoute('channels', 'List chat channels and webhooks', { response: { 200: listing } }), list);

  api.put(
    '/channels/:name',
    adminRoute('saveChannel', 'Add or replace a channel', {
      params,
      body: channelSchema,
      response: {
        200: listing.extend({
          secret: z.string().optional().describe("A new webhook's secret. It is not returned again."),
        }),
      },
    }),
    async ({ params: { name }, body }) => {
      const old = (await find(name))?.settings;
      const proxy = body.proxy === withoutPassword(old?.proxy) ? old?.proxy : body.proxy;
      // Drop a stored token if the host changes, so that it is never sent to another host.
      const mayKeepSecret =
        old?.kind === body.kind &&
        ((old.url === body.url && (!proxy || proxy === old.proxy)) || body.kind === 'webhook');
      const kept = mayKeepSecret ? old.secret : undefined;
      const made =
        body.kind === 'webhook' && !(body.secret ?? kept) ? `whsec_${randomBytes(32).toString('base64')}` : undefined;
      const settings = { ...body, proxy, secret: body.secret ?? kept ?? made };
      checkComplete(settings);
      await store.outbox.saveChannel(name, settings);
      store.notifyPeers({ kind: 'channels' });
      await outboxWorker.refresh();
      return { ...(await list()), secret: made };
    },
  );

  api.delete(
    '/channels/:name',
    adminRoute('removeChannel', 'Remove a channel', { params, response: { 200: listing } }),
    async ({ params: { name } }) => {
      await store.outbox.removeChannel(name);
      return list();
    },
  );

  api.post(
    '/channels/:name/test',
    adminRoute('testChannel', 'Send a test message', {
      params,
      response: { 200: z.object({ failure: z.string().nullable() }) },
    }),
    async (request) => {
      const channel = await find(request.params.name);
      if (!channel) throw new Problem('not_found', 'No channel has that name.');
      const failure = await sendTest(channel.settings, `${siteUrl(services, request)}/`).then(
        () => undefined,
        (error) =>
          error instanceof SendFailure ? error.maskedMessage(channel.settings.secret) : Promise.reject(error),
      );
      await store.outbox.recordResult(channel.name, failure);
      return { failure: failure ?? null };
    },
  );
}
