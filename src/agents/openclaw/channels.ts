// OpenClaw's Telegram and Feishu accounts, as the channels that Planhold sends its cards through.
import { readFileSync } from 'node:fs';
import { type ChannelSettings, channelSchema } from '../../plan/model/channel.ts';
import type { SetupTarget } from '../settings/setup.ts';
import { readConfig } from './setup.ts';

interface Account {
  enabled?: boolean;
  botToken?: unknown;
  tokenFile?: string;
  appId?: unknown;
  appSecret?: unknown;
  domain?: string;
  apiRoot?: string;
  proxy?: string;
  accounts?: Record<string, Account>;
}

/** `settings` is missing where the secret is kept somewhere that only OpenClaw can read. */
export interface FoundChannel {
  name: string;
  settings?: ChannelSettings;
}

/** Replaces each `${NAME}` that is set in `env`. */
export function expandVariables(text: string, env: NodeJS.ProcessEnv): string {
  return text.replace(/\$\{(\w+)\}/g, (whole, name) => env[name] ?? whole);
}

/** A value may name a variable, as `${NAME}` or as `{source: "env", id}`. */
function resolved(value: unknown, { env }: SetupTarget): string | undefined {
  if (typeof value === 'string') return expandVariables(value, env);
  const { source, id = '' } = (value ?? {}) as { source?: string; id?: string };
  return source === 'env' ? env[id] : undefined;
}

function telegram({ tokenFile, botToken, apiRoot, proxy }: Account, target: SetupTarget): object {
  const secret = tokenFile ? readFileSync(tokenFile.replace(/^~/, target.home), 'utf8') : resolved(botToken, target);
  return {
    kind: 'telegram',
    secret: secret ?? '',
    ...(apiRoot && { url: apiRoot }),
    ...(proxy && { proxy: resolved(proxy, target) }),
  };
}

function feishu({ appId, appSecret, domain = 'feishu' }: Account, target: SetupTarget): object {
  // OpenClaw's domain is only an origin.
  const url = `${domain.replace(/\/+$/, '')}/open-apis`;
  const where = domain === 'feishu' || domain === 'lark' ? { kind: domain } : { kind: 'feishu', url };
  return { ...where, appId: resolved(appId, target) ?? '', secret: resolved(appSecret, target) ?? '' };
}

export function channelsIn(target: SetupTarget): FoundChannel[] {
  const { channels = {} } = readConfig(target);
  return Object.entries({ telegram, feishu }).flatMap(([service, read]) => {
    const { accounts = {}, ...top } = (channels[service] ?? {}) as Account;
    if (service === 'telegram' && channels.telegram) top.botToken ??= target.env.TELEGRAM_BOT_TOKEN;
    return Object.entries({ default: {}, ...accounts }).flatMap(([id, own]: [string, Account]): FoundChannel[] => {
      const account = { ...top, ...(own.botToken !== undefined && { tokenFile: undefined }), ...own };
      if (top.enabled === false || own.enabled === false) return [];
      if (!(account.botToken ?? account.tokenFile ?? account.appSecret)) return [];
      const name = ['openclaw', service, ...(id === 'default' ? [] : [id.replace(/[^\w-]/g, '-')])].join('-');
      try {
        return [
          {
            name,
            settings: channelSchema.parse({ ...read(account, target), ...(id !== 'default' && { account: id }) }),
          },
        ];
      } catch {
        return [{ name }];
      }
    });
  });
}
