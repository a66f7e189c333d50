// The server's policy and each project's. They live in the store, where no client's flags can change them.
import { strictest } from '../../plan/model/policy.ts';
import type { Allowance, Policies, Policy } from '../../plan/model/team.ts';
import type { Store } from '../../store/store.ts';

/** A setting's name is this and the project's, or this alone for the server. */
const PREFIX = 'policy:';

export class PolicyStore {
  private readonly store: Store;
  private readonly listeners = new Set<() => void>();
  private policies = new Map<string, Policy>();

  constructor(store: Store) {
    this.store = store;
  }

  onChange(listener: () => void): void {
    this.listeners.add(listener);
  }

  of(project: string | null | undefined): Policy {
    const server = this.policies.get('') ?? {};
    const own = project ? this.policies.get(project) : undefined;
    return own ? strictest(server, own) : server;
  }

  all(): Policies {
    const all = [...this.policies].map(([project, { deadlineSince: _, ...policy }]) => ({ project, policy }));
    const projects = all.filter(({ project, policy }) => project && Object.keys(policy).length > 0);
    return { server: all.find(({ project }) => !project)?.policy ?? {}, projects };
  }

  async save(project: string | null, policy: Policy): Promise<void> {
    // A new deadline counts from now, or it would at once reject whatever has waited longer.
    const before = this.policies.get(project ?? '');
    const isSooner = (policy.deadlineMinutes ?? Infinity) < (before?.deadlineMinutes ?? Infinity);
    const deadlineSince = isSooner ? Date.now() : before?.deadlineSince;
    await this.store.saveSetting(PREFIX + (project ?? ''), JSON.stringify({ ...policy, deadlineSince }));
    this.store.notifyPeers({ kind: 'policy' });
    await this.reloadAndNotify();
  }

  async addAllowance(project: string, allowance: Allowance): Promise<void> {
    await this.reload();
    const { allowances = [], ...rest } = this.policies.get(project) ?? {};
    const others = allowances.filter(
      ({ action, folder }) => action !== allowance.action || folder !== allowance.folder,
    );
    await this.save(project, { ...rest, allowances: [...others, allowance] });
  }

  async reloadAndNotify(): Promise<void> {
    await this.reload();
    for (const listener of this.listeners) listener();
  }

  async reload(): Promise<void> {
    const rows = await this.store.settingsStartingWith(PREFIX);
    this.policies = new Map(rows.map(({ name, value }) => [name.slice(PREFIX.length), JSON.parse(value)]));
  }
}
