// Sign-in through a real OpenID Connect provider on loopback.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';
import { PlanholdClient, TeamClient } from '../src/client/index.ts';
import { expect, test } from './harness/fixtures.ts';
import { button, decide, expectPlanStatus } from './harness/gestures.ts';
import { submitOrders } from './harness/plans.ts';

const ACCOUNTS = {
  'on-call': { name: 'On-call engineer', email: 'On-Call@example.com', email_verified: true },
  unverified: { name: 'Unverified account', email: 'unverified@example.com', email_verified: false },
  outsider: { name: 'Outside account', email: 'outsider@notexample.com', email_verified: true },
};

/** The claims by which other providers say whether an address is verified, and what they mean. */
const SPELLINGS = [
  [{ email_verified: 'true' }, true],
  [{ email_verified: 'false' }, false],
  [{ xms_edov: true }, true],
  [{ xms_edov: '1' }, true],
  [{ xms_edov: '0' }, false],
  [{ xms_edov: true, email_verified: false }, false],
  [{}, false],
] as const;

/** Whoever `account.id` names is taken to have signed in and agreed. */
async function startProvider(returnTo, account) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const provider = new Provider(issuer, {
    clients: [{ client_id: 'planhold', client_secret: 'client-secret', redirect_uris: [returnTo] }],
    claims: { email: ['email', 'email_verified', 'xms_edov'], profile: ['name'] },
    conformIdTokenClaims: !account.isInIdToken,
    features: { devInteractions: { enabled: false } },
    findAccount: (_, sub) => ({
      accountId: sub,
      // Entra ID has xms_edov in its ID token alone.
      claims: (use) => ({
        sub,
        ...(ACCOUNTS[sub] ?? account.claims),
        ...(use === 'userinfo' && { xms_edov: undefined }),
      }),
    }),
  });
  const answer = provider.callback();
  server.on('request', async (request, response) => {
    if (!request.url?.startsWith('/interaction/')) return answer(request, response);
    const grant = new provider.Grant({ accountId: account.id, clientId: 'planhold' });
    grant.addOIDCScope('openid email profile');
    await provider.interactionFinished(request, response, {
      login: { accountId: account.id },
      consent: { grantId: await grant.save() },
    });
  });
  return { issuer, stop: () => server.close().closeAllConnections() };
}

async function restartWith(planhold, issuer) {
  await planhold.kill();
  await planhold.start([], {
    PLANHOLD_OIDC_ISSUER: issuer,
    PLANHOLD_OIDC_CLIENT_ID: 'planhold',
    PLANHOLD_OIDC_CLIENT_SECRET: 'client-secret',
    PLANHOLD_OIDC_REVIEWERS: '@example.com',
  });
}

test.use({ signedIn: false });

test("Cognito's and Entra ID's ways of saying that an address is verified are understood", async ({
  page,
  planhold,
}) => {
  const account = { id: '', claims: {}, isInIdToken: true };
  const { issuer, stop } = await startProvider(`${planhold.url}/sign-in`, account);
  try {
    await restartWith(planhold, issuer);
    for (const [at, [claims, isVerified]] of SPELLINGS.entries()) {
      Object.assign(account, { id: `account-${at}`, claims: { email: `account-${at}@example.com`, ...claims } });
      await page.context().clearCookies();
      await page.goto(`${planhold.url}/api/v1/health`);
      await page.evaluate(() => localStorage.clear());
      await page.goto(planhold.url);
      await button(page, 'Continue with 127.0.0.1').click();
      if (isVerified) await expect(page, JSON.stringify(claims)).toHaveTitle(/Inbox/);
      else await expect(page.getByRole('alert'), JSON.stringify(claims)).toContainText('no verified address');
    }
  } finally {
    stop();
  }
});

test('a verified address with a role gets in, decides under its name, and stays out once revoked', async ({
  page,
  planhold,
}) => {
  const account = { id: '' };
  const { issuer, stop } = await startProvider(`${planhold.url}/sign-in`, account);
  try {
    await restartWith(planhold, issuer);
    const plan = await submitOrders(planhold);
    const signInAs = async (id) => {
      account.id = id;
      await page.context().clearCookies();
      await page.goto(plan.url);
      await button(page, 'Continue with 127.0.0.1').click();
    };
    for (const id of ['unverified', 'outsider']) {
      await signInAs(id);
      await expect(page.getByRole('alert')).toContainText(`${ACCOUNTS[id].name} has no role`);
    }
    await page.goto(`${planhold.url}/sign-in?code=made-up&state=made-up`);
    await expect(page.getByRole('alert')).toContainText('not begun in this tab');

    await signInAs('on-call');
    await decide(page, 'Approve');
    await expectPlanStatus(page, 'active');
    const { actor } = (await planhold.agent.events(plan.id)).events.at(-1)!;
    expect(actor).toMatchObject({ name: 'On-call engineer', role: 'reviewer' });

    await new TeamClient(new PlanholdClient({ url: planhold.url, token: planhold.adminToken })).revoke(actor.id);
    await page.getByText('Your session has ended').waitFor();
    await signInAs('on-call');
    await expect(page.getByRole('alert')).toContainText('revoked');
  } finally {
    stop();
  }
});
