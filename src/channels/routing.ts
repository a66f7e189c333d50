// Chooses the channels and the chats for a plan's card.
import type { ChannelSettings } from '../plan/model/channel.ts';
import type { PlanState } from '../plan/model/state.ts';
import { isDemo } from '../plan/record/demo-project.ts';
import { feishu } from './feishu.ts';
import type { ChatAddress, ChatService } from './service.ts';
import { slack } from './slack.ts';
import { telegram } from './telegram.ts';

interface Named {
  name: string;
  settings: ChannelSettings;
}

const SERVICES = new Map<string, ChatService>(Object.entries({ telegram, feishu, lark: feishu, slack }));

export function serviceOf(kind: string): ChatService | undefined {
  return SERVICES.get(kind);
}

export function channelCovers({ project }: ChannelSettings, state: PlanState): boolean {
  return !state.isDraft && !isDemo(state) && (project === undefined || project === state.project);
}

/** The chat that each channel posts this plan's card in, by the channel's name. */
export function routesOf(state: PlanState, channels: readonly Named[]): Map<string, ChatAddress> {
  const { conversation } = state;
  const chats = channels
    .filter(({ settings }) => serviceOf(settings.kind) && channelCovers(settings, state))
    .sort((one, other) => Number(!one.settings.project) - Number(!other.settings.project));
  const routes = new Map<string, ChatAddress>();
  if (conversation) {
    const fitting = chats.filter(({ settings }) => serviceOf(settings.kind) === serviceOf(conversation.channel));
    const on = (account: string | undefined): Named | undefined =>
      fitting.find(({ settings }) => settings.account === account);
    const channel = on(conversation.account) ?? on(undefined);
    return channel ? routes.set(channel.name, { chat: conversation.chat, thread: conversation.thread }) : routes;
  }
  // A project's own channels keep its plans out of the general ones.
  const project = chats.find(({ settings }) => settings.chat)?.settings.project;
  const taken = new Set<string>();
  for (const { name, settings } of chats) {
    const { kind, chat, thread } = settings;
    const place = JSON.stringify([kind, chat, thread]);
    if (!chat || settings.project !== project || taken.has(place)) continue;
    taken.add(place);
    routes.set(name, { chat, thread });
  }
  return routes;
}
