// Resolves a token to its owner. Cookies are not used, because browsers send localhost's cookies to every port.
import { userInfo } from 'node:os';
import { Problem } from '../../plan/model/problem.ts';
import type { Actor, Role } from '../../plan/model/schema.ts';
import { sha256 } from '../../store/chain.ts';
import type { Credential } from '../../store/credentials.ts';
import type { Store } from '../../store/store.ts';

/** What a route asks of its caller. */
export type AccessLevel = 'public' | 'read' | 'work' | 'decide' | 'admin';

export const ROLES_WITH: Record<Exclude<AccessLevel, 'public'>, readonly Role[]> = {
  read: ['agent', 'reviewer', 'viewer', 'admin'],
  work: ['agent', 'reviewer', 'admin'],
  decide: ['reviewer', 'admin'],
  admin: ['admin'],
};

export interface FixedTokens {
  agent: readonly string[];
  reviewer?: string;
  admin?: string;
}

/** What was revoked: a member, one session (by its hash), or some share links. */
export type Revocation = { actor?: string; session?: string; links?: true };

const AGENT: Actor = { id: 'agent', name: 'Agent', role: 'agent' };
const REVIEWER: Actor = { id: 'reviewer', name: 'Reviewer', role: 'reviewer' };

const ADMIN: Actor = { id: 'admin', name: 'Admin', role: 'admin' };

/** A fixed token shorter than this could be found by trying. */
const UNGUESSABLE_LENGTH = 16;
const GUESSES_PER_MINUTE = 60;

function ownerName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no entry in the password file.
    return 'Owner';
  }
}

/** Issues a one-time admin sign-in code. Anyone who can write to the store counts as its owner. */
export function issueOwnerCode(store: Store): Promise<string> {
  return store.credentials.issue('code', { actor: { id: 'owner', name: ownerName(), role: 'admin' }, issuer: null });
}

export class Access {
  private readonly store: Store;
  private readonly fixed = new Map<string, Actor>();
  private readonly guessable: ReadonlySet<string>;
  private guesses = { count: 0, until: 0 };
  private readonly revocationListeners = new Set<(revocation: Revocation) => void>();

  constructor(store: Store, { agent, reviewer, admin }: FixedTokens) {
    if ([reviewer, admin].some((token) => token && agent.includes(token))) {
      throw new Error("A reviewer's or admin's token is the same as the agent's, so an agent could approve itself.");
    }
    this.store = store;
    const tokens = [...agent, reviewer, admin];
    this.guessable = new Set(
      tokens.flatMap((token) => (token && token.length < UNGUESSABLE_LENGTH ? sha256(token) : [])),
    );
    for (const token of agent) this.fixed.set(sha256(token), AGENT);
    if (admin) this.fixed.set(sha256(admin), ADMIN);
    if (reviewer) this.fixed.set(sha256(reviewer), REVIEWER);
  }

  onRevoked(listener: (revocation: Revocation) => void): void {
    this.revocationListeners.add(listener);
  }

  identify(token: string): Promise<Credential | undefined> {
    return this.credentialOf(sha256(token));
  }

  async revoke(member: string): Promise<void> {
    await this.store.members.revoke(member);
    this.announce({ actor: member });
  }

  /** Wakes the callers that wait on share links, so that they check their links again. */
  announceLinksEnded(): void {
    this.announce({ links: true });
  }

  notifyListeners(revocation: Revocation): void {
    for (const listener of this.revocationListeners) listener(revocation);
  }

  private announce(revocation: Revocation): void {
    this.store.notifyPeers({ kind: 'revoked', ...revocation });
    this.notifyListeners(revocation);
  }

  /** Trades a one-time code, or a person's token, for a session. */
  async signIn(secret: string): Promise<{ token: string; actor: Actor }> {
    const hash = sha256(secret.trim());
    // A session token is not accepted here, or a session could be renewed for ever.
    const { credentials } = this.store;
    const credential =
      this.fixedCredential(hash) ?? (await credentials.find(hash, ['token'])) ?? (await credentials.take('code', hash));
    if (!credential) {
      this.countGuess();
      throw new Problem(
        'unauthorized',
        'That token or link is unknown, used or expired. Run "planhold login" for a new link.',
      );
    }
    if (credential.actor.role === 'agent') {
      throw new Problem('forbidden', 'That is an agent\'s token, which cannot sign in. Run "planhold login".');
    }
    return { token: await this.store.credentials.issue('session', credential), actor: credential.actor };
  }

  async signOut(token: string): Promise<void> {
    const hash = sha256(token);
    if (await this.store.credentials.take('session', hash)) this.announce({ session: hash });
  }

  private fixedCredential(hash: string): Credential | undefined {
    const actor = this.guessable.has(hash) && this.isGuessLimitReached() ? undefined : this.fixed.get(hash);
    return actor && { actor, issuer: hash };
  }

  private async credentialOf(hash: string): Promise<Credential | undefined> {
    const fixed = this.fixedCredential(hash);
    if (fixed) return fixed;
    const session = await this.store.credentials.find(hash);
    if (session && (session.issuer === null || this.fixed.has(session.issuer))) return session;
    this.countGuess();
    return undefined;
  }

  private isGuessLimitReached(): boolean {
    return this.guesses.count >= GUESSES_PER_MINUTE && Date.now() < this.guesses.until;
  }

  /** Counts a wrong token. Past the limit, even a correct short token is refused, so further guesses reveal nothing. */
  private countGuess(): void {
    if (this.guessable.size === 0) return;
    if (this.isGuessLimitReached()) {
      const detail = `${GUESSES_PER_MINUTE} wrong tokens were tried in a minute. For the rest of that minute, no token under ${UNGUESSABLE_LENGTH} characters is accepted.`;
      throw new Problem('rate_limited', detail, { limit: GUESSES_PER_MINUTE });
    }
    if (Date.now() >= this.guesses.until) this.guesses = { count: 0, until: Date.now() + 60_000 };
    this.guesses.count += 1;
  }
}
