// Chooses the channel and the chat for a plan's card.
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

export function routeOf(
  state: PlanState,
  channels: readonly Named[],
): { channel: string; place: ChatAddress } | undefined {
  const { conversation } = state;
  const chats = channels
    .filter(({ settings }) => serviceOf(settings.kind) && channelCovers(settings, state))
    .sort((one, other) => Number(!one.settings.project) - Number(!other.settings.project));
  if (conversation) {
    const fitting = chats.filter(({ settings }) => serviceOf(settings.kind) === serviceOf(conversation.channel));
    const on = (account: string | undefined): Named | undefined =>
      fitting.find(({ settings }) => settings.account === account);
    const channel = (on(conversation.account) ?? on(undefined))?.name;
    return channel === undefined
      ? undefined
      : { channel, place: { chat: conversation.chat, thread: conversation.thread } };
  }
  for (const { name, settings } of chats) {
    if (settings.chat) return { channel: name, place: { chat: settings.chat, thread: settings.thread } };
  }
  return undefined;
}
