// The server's settings that come from its environment, where secrets belong.

import { unescape as percentDecoded } from 'node:querystring';
import type { AppOptions } from '../../server/app.ts';
import type { FixedTokens } from '../../server/auth/access.ts';
import { isLoopback } from '../../server/auth/guard.ts';
import type { OidcSettings } from '../../server/auth/oidc.ts';
import { printProgress } from '../io/output.ts';

const NAME_VALUE_PAIR = /([^,=\s]+)\s*=([^,]*)/g;

function setting(name: string): string | undefined {
  return process.env[`PLANHOLD_${name}`]?.trim() || undefined;
}

function tokensFor(localToken: string): FixedTokens {
  const agent = [localToken, setting('AGENT_TOKEN') ?? localToken];
  return { agent, reviewer: setting('REVIEWER_TOKEN'), admin: setting('ADMIN_TOKEN') };
}

function oidcSettings(): OidcSettings | undefined {
  const issuer = setting('OIDC_ISSUER');
  if (issuer === undefined) return undefined;
  const list = (name: string): string[] =>
    setting(name)
      ?.split(',')
      .map((entry) => entry.trim())
      .filter(Boolean) ?? [];
  const roles = { admin: list('OIDC_ADMINS'), reviewer: list('OIDC_REVIEWERS'), viewer: list('OIDC_VIEWERS') };
  const clientId = setting('OIDC_CLIENT_ID');
  if (!URL.canParse(issuer)) throw new Error(`PLANHOLD_OIDC_ISSUER must be an address, and is "${issuer}".`);
  if (!clientId) throw new Error('PLANHOLD_OIDC_ISSUER is set, so PLANHOLD_OIDC_CLIENT_ID is needed too.');
  if (Object.values(roles).flat().length === 0) {
    throw new Error('Nobody could sign in through the provider. Set PLANHOLD_OIDC_ADMINS, _REVIEWERS or _VIEWERS.');
  }
  const scope = setting('OIDC_SCOPE') ?? 'openid email profile';
  return { issuer, clientId, clientSecret: setting('OIDC_CLIENT_SECRET'), scope, roles };
}

function writesPerMinute(): number | undefined {
  const text = setting('WRITES_A_MINUTE');
  if (text === undefined) return undefined;
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new Error(`PLANHOLD_WRITES_A_MINUTE must be a whole number above 0, and is "${text}".`);
}

/** From OpenTelemetry's own variables. */
function collector(): AppOptions['collector'] {
  const otel = (name: string): string | undefined => process.env[`OTEL_${name}`]?.trim() || undefined;
  const base = otel('EXPORTER_OTLP_ENDPOINT')?.replace(/\/+$/, '');
  const url = otel('EXPORTER_OTLP_TRACES_ENDPOINT') ?? (base && `${base}/v1/traces`);
  if (!url || otel('SDK_DISABLED')?.toLowerCase() === 'true' || otel('TRACES_EXPORTER') === 'none') return undefined;
  const protocol = otel('EXPORTER_OTLP_TRACES_PROTOCOL') ?? otel('EXPORTER_OTLP_PROTOCOL');
  if (protocol === 'grpc') {
    printProgress(
      'No traces are sent: OTEL_EXPORTER_OTLP_PROTOCOL is grpc, and Planhold sends JSON over HTTP. Set it to http/json, with the HTTP port.',
    );
    return undefined;
  }
  const pairsIn = (text = ''): Record<string, string> =>
    Object.fromEntries(
      [...text.matchAll(NAME_VALUE_PAIR)].map(([, name, value = '']) => [name, percentDecoded(value.trim())]),
    );
  const headers = pairsIn(otel('EXPORTER_OTLP_TRACES_HEADERS') ?? otel('EXPORTER_OTLP_HEADERS'));
  return { url, headers, service: otel('SERVICE_NAME'), resource: pairsIn(otel('RESOURCE_ATTRIBUTES')) };
}

export function settingsFromEnvironment(
  { host, publicUrl }: Pick<AppOptions, 'host' | 'publicUrl'>,
  localToken: string,
): Pick<AppOptions, 'tokens' | 'oidc' | 'writesPerMinute' | 'collector' | 'logger'> {
  const isExposed = !isLoopback(host) || publicUrl !== undefined;
  return {
    tokens: tokensFor(localToken),
    oidc: oidcSettings(),
    writesPerMinute: writesPerMinute(),
    collector: collector(),
    logger: { level: setting('LOG') ?? (isExposed ? 'info' : 'warn'), stream: process.stderr },
  };
}
