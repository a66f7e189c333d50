// The part of connecting OpenClaw that writes no file: importing its chat channels.

import { channelsIn } from '../../../agents/openclaw/channels.ts';
import { settingsLeftToDo } from '../../../agents/openclaw/setup.ts';
import type { SetupTarget } from '../../../agents/settings/setup.ts';
import { asAdmin } from '../../local-server/admin-client.ts';

interface Outcome {
  channels: string[];
  leftToDo: string[];
}

/** Saves OpenClaw's bots as channels. It keeps the chat, thread, project and url that an admin has set on one. */
async function importChannels(target: SetupTarget, dryRun: boolean): Promise<Outcome> {
  const found = channelsIn(target);
  const readable = found.flatMap(({ name, settings }) => (settings ? [{ name, settings }] : []));
  const channels: string[] = [];
  const leftToDo = found
    .filter(({ settings }) => !settings)
    .map(
      ({ name }) =>
        `The secret of ${name} cannot be read from OpenClaw's settings. Add that channel on Planhold's Settings page.`,
    );
  if (dryRun || readable.length === 0) return { channels: readable.map(({ name }) => name), leftToDo };
  try {
    await asAdmin(true, async (team) => {
      const existing = await team.channels();
      for (const { name, settings } of readable) {
        const { chat, thread, project, url } = existing.find((channel) => channel.name === name) ?? {};
        await team.saveChannel(name, { chat, thread, project, url, ...settings });
        channels.push(name);
      }
    });
  } catch (error) {
    const names = readable.slice(channels.length).map(({ name }) => name);
    leftToDo.push(
      `Cards need ${names.join(', ')}, which an admin adds by running this again. ${(error as Error).message}`,
    );
  }
  return { channels, leftToDo };
}

export async function connectOpenClaw(
  target: SetupTarget,
  { undo = false, dryRun = false }: { undo?: boolean; dryRun?: boolean },
): Promise<Outcome> {
  const { channels, leftToDo } = undo ? { channels: [], leftToDo: [] } : await importChannels(target, dryRun);
  return { channels, leftToDo: [...settingsLeftToDo(target, undo), ...leftToDo] };
}
