import type { ChannelSettings, ChannelStatus } from '../plan/model/channel.ts';
import type { Role } from '../plan/model/schema.ts';
import type { Member, Policies, Policy } from '../plan/model/team.ts';
import type { Connection } from './connection.ts';

export interface Invitation {
  member: Member;
  link: string;
}

function memberPath(id: string, rest = ''): string {
  return `/members/${encodeURIComponent(id)}${rest}`;
}

function channelPath(name: string): string {
  return `/channels/${encodeURIComponent(name)}`;
}

/** An admin's calls. Those that create a secret are not retried, as a retry would create a second one. */
export class TeamClient {
  private readonly connection: Connection;

  constructor({ connection }: { connection: Connection }) {
    this.connection = connection;
  }

  async members(): Promise<Member[]> {
    return (await this.connection.json<{ members: Member[] }>({ method: 'GET', path: '/members' })).members;
  }

  createToken(json: { name: string; role?: Role; project?: string }): Promise<{ member: Member; token: string }> {
    return this.connection.json({ method: 'POST', path: '/tokens', json, retryMs: 0 });
  }

  invite(json: { name: string; role?: Role }): Promise<Invitation> {
    return this.connection.json({ method: 'POST', path: '/invitations', json, retryMs: 0 });
  }

  inviteAgain(member: string): Promise<Invitation> {
    return this.connection.json({ method: 'POST', path: memberPath(member, '/link'), retryMs: 0 });
  }

  revoke(member: string): Promise<Member> {
    return this.connection.json({ method: 'DELETE', path: memberPath(member) });
  }

  policies(): Promise<Policies> {
    return this.connection.json({ method: 'GET', path: '/policies' });
  }

  /** Replaces the server's policy, or a project's. An empty one removes a project's. */
  setPolicy(policy: Policy, project?: string): Promise<Policies> {
    return this.connection.json({ method: 'PUT', path: '/policies', query: { project }, json: policy });
  }

  async channels(): Promise<ChannelStatus[]> {
    return (await this.connection.json<{ channels: ChannelStatus[] }>({ method: 'GET', path: '/channels' })).channels;
  }

  /** The result has `secret` if the server generated one for a new webhook. */
  saveChannel(name: string, settings: ChannelSettings): Promise<{ secret?: string }> {
    return this.connection.json({ method: 'PUT', path: channelPath(name), json: settings, retryMs: 0 });
  }

  async removeChannel(name: string): Promise<void> {
    await this.connection.text({ method: 'DELETE', path: channelPath(name) });
  }

  testChannel(name: string): Promise<{ failure: string | null }> {
    return this.connection.json({ method: 'POST', path: `${channelPath(name)}/test`, retryMs: 0 });
  }

  /** Takes plans that finished more than `days` ago out of the inbox. */
  archive(days: number): Promise<{ count: number }> {
    return this.connection.json({ method: 'POST', path: '/archive', json: { days } });
  }

  /** Deletes plans that finished more than `days` ago. */
  purge(days: number): Promise<{ count: number }> {
    return this.connection.json({ method: 'POST', path: '/purge', json: { days } });
  }

  deletePlan(plan: string): Promise<{ count: number }> {
    return this.connection.json({ method: 'DELETE', path: `/plans/${encodeURIComponent(plan)}` });
  }
}
