// `judge` with a store in memory: one project's plans and conversations, an agent and a reviewer.
import { Problem } from '../../plan/model/problem.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { decide } from '../../plan/rules/decide.ts';
import { AGENT, REVIEWER } from '../../plan/testing/scene.ts';
import { analyse } from '../../shell/analyse.ts';
import { readConversation } from '../conversation.ts';
import { judge } from '../judge.ts';
import { projectGuardsOf } from '../project-guards.ts';

export const ROOT = '/home/dev/shop';

export function shellCall(command: string, folder = ROOT) {
  const { changes, commands, hazards, isOpaque } = analyse(command, { cwd: folder, root: ROOT, home: '/home/dev' });
  return {
    type: 'call',
    tool: 'Bash',
    action: command,
    command,
    folder,
    changes,
    commands,
    hazards,
    isOpaque,
  } as const;
}

export class World {
  readonly plans = new Map<string, PlanState>();
  policy = {};
  private readonly conversations = new Map<string, string>();
  private readonly seen = new Map<string, number>();
  /** It runs backwards, so nothing can rest on it. */
  private clock = 2_000_000_000_000;

  private now(): string {
    this.clock -= 1000;
    return new Date(this.clock).toISOString();
  }

  /** The pass, or the refusal. */
  ask(session: string, event, more: any = {}, rule = judge) {
    const conversationOf = (id) => readConversation(this.conversations.get(id));
    const conversation = conversationOf(session);
    const continues = (more.continues ?? []).filter((id) => !conversation.continued.includes(id));
    const ruling = rule({
      request: { agent: 'Agent', session, project: 'shop', workspace: { root: ROOT, folder: ROOT }, event, ...more },
      conversationId: session,
      conversation,
      predecessors: new Map(continues.map((id) => [id, conversationOf(id)])),
      plans: new Map([...this.plans].reverse().map(([id, state]) => [id, { state, seenSeq: this.seen.get(id) ?? 0 }])),
      guards: [...this.plans.values()].flatMap(projectGuardsOf),
      hasLastPlan: true,
      policyOf: () => this.policy,
      urlOf: (id) => `/plans/${id}`,
      actor: AGENT,
      at: this.now(),
      newPlanId: `p${this.plans.size + 1}`,
    });
    for (const { state } of ruling.writes) this.plans.set(state.id, state);
    for (const { id, seq } of ruling.heard) this.seen.set(id, Math.max(seq, this.seen.get(id) ?? 0));
    this.conversations.set(session, JSON.stringify(ruling.conversation));
    return ruling.verdict;
  }

  /** Whether the rules took the command. */
  act(plan: string, command, actor: any = REVIEWER): boolean {
    try {
      const { state, refusal } = decide(this.plans.get(plan)!, command, { at: this.now(), actor, policy: this.policy });
      this.plans.set(plan, state);
      return !refusal;
    } catch (error) {
      if (error instanceof Problem) return false;
      throw error;
    }
  }
}
