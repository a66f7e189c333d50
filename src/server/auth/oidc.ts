// Sign-in through an OpenID Connect provider. The page holds the flow's secrets between its two calls, so no
// cookie is needed and any server can finish what another began.
import type { Configuration } from 'openid-client';
import { Problem } from '../../plan/model/problem.ts';
import type { Role } from '../../plan/model/schema.ts';

const LOOPBACK_HTTP = /^http:\/\/(localhost|127\.0\.0\.1)[:/]/;

export interface OidcSettings {
  issuer: string;
  clientId: string;
  clientSecret?: string;
  scope: string;
  /** Who gets each role: addresses, "@domain" or "group:NAME". Everyone else is refused. */
  roles: Record<Exclude<Role, 'agent'>, readonly string[]>;
}

export interface OidcFlow {
  state: string;
  nonce: string;
  verifier: string;
}

export interface Identity {
  subject: string;
  name: string;
  role: Role;
}

type Claims = Record<string, unknown>;

function roleFor(
  { roles }: OidcSettings,
  { email, email_verified: verified, xms_edov, groups }: Claims,
): Role | undefined {
  // Anyone can claim an address that the provider has not checked.
  // Cognito's flag is a string. Entra ID's is xms_edov, at times as "1".
  const isVerified = ['true', '1'].includes(String(verified ?? xms_edov));
  const address = isVerified && typeof email === 'string' ? email.toLowerCase() : undefined;
  const names = [
    ...(address ? [address, address.slice(address.lastIndexOf('@'))] : []),
    ...(Array.isArray(groups) ? groups.map((group) => `group:${group}`.toLowerCase()) : []),
  ];
  return (['admin', 'reviewer', 'viewer'] as const).find((role) =>
    roles[role].some((entry) => names.includes(entry.toLowerCase())),
  );
}

export class OidcProvider {
  private readonly settings: OidcSettings;
  private discovered: Configuration | undefined;

  constructor(settings: OidcSettings) {
    this.settings = settings;
  }

  async begin(returnTo: string): Promise<{ url: string; flow: OidcFlow }> {
    const client = await import('openid-client');
    const flow = {
      state: client.randomState(),
      nonce: client.randomNonce(),
      verifier: client.randomPKCECodeVerifier(),
    };
    const url = client.buildAuthorizationUrl(await this.configuration(), {
      redirect_uri: returnTo,
      scope: this.settings.scope,
      state: flow.state,
      nonce: flow.nonce,
      code_challenge: await client.calculatePKCECodeChallenge(flow.verifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, flow };
  }

  async finish(returnedTo: URL, flow: OidcFlow): Promise<Identity> {
    const claims = await this.claimsOf(await this.configuration(), returnedTo, flow).catch((error) => {
      const cause = error.error_description ?? error.error ?? error.message;
      throw new Problem('unauthorized', `The provider did not sign you in (${cause}). Try again.`);
    });
    const name = [claims.name, claims.email, claims.preferred_username, claims.sub].find(
      (claim) => typeof claim === 'string' && claim,
    );
    const role = roleFor(this.settings, claims);
    if (!role)
      throw new Problem('forbidden', `${name} has no role on this server, or no verified address. Ask its admin.`);
    return { subject: `${this.settings.issuer} ${claims.sub}`, name: String(name).replace(/\p{Cc}/gu, ' '), role };
  }

  private async claimsOf(configuration: Configuration, returnedTo: URL, flow: OidcFlow): Promise<Claims> {
    const client = await import('openid-client');
    const checks = { pkceCodeVerifier: flow.verifier, expectedState: flow.state, expectedNonce: flow.nonce };
    const tokens = await client.authorizationCodeGrant(configuration, returnedTo, { ...checks, idTokenExpected: true });
    const claims = tokens.claims();
    if (!claims) throw new Error('it sent no ID token');
    if (!configuration.serverMetadata().userinfo_endpoint) return claims;
    const info = await client.fetchUserInfo(configuration, tokens.access_token, claims.sub);
    // Take the address and its verified flag from the same source.
    const { email, email_verified } = 'email_verified' in info ? info : claims;
    return { ...claims, ...info, email, email_verified };
  }

  private async configuration(): Promise<Configuration> {
    if (this.discovered) return this.discovered;
    const client = await import('openid-client');
    const { issuer, clientId, clientSecret } = this.settings;
    const authentication = clientSecret ? client.ClientSecretBasic(clientSecret) : client.None();
    const execute = LOOPBACK_HTTP.test(`${issuer}/`) ? [client.allowInsecureRequests] : [];
    try {
      this.discovered = await client.discovery(new URL(issuer), clientId, undefined, authentication, {
        execute,
        [client.customFetch]: (await import('../../network/outside-fetch.ts')).outsideFetch as never,
        timeout: 10,
      });
      return this.discovered;
    } catch (error) {
      throw new Problem('unavailable', `Cannot use the sign-in provider ${issuer}: ${(error as Error).message}.`);
    }
  }
}
