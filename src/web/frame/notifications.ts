// Browser notifications for a reviewer who is in another tab. Off by default.
import { useEffect } from 'react';
import { useLocation } from 'wouter';
import { create } from 'zustand';
import type { PlanSummary } from '../../plan/model/schema.ts';
import { stream } from '../live/stream.ts';
import { planPagePath } from '../session/address.ts';
import { useMayDecide } from '../session/session.ts';
import { readStored, writeStored } from '../session/storage.ts';

type Setting = 'on' | 'off' | 'blocked';

function currentSetting(): Setting {
  if (!('Notification' in window) || Notification.permission === 'denied') return 'blocked';
  return Notification.permission === 'granted' && readStored('notify') ? 'on' : 'off';
}

export const useNotificationSetting = create<Setting>(currentSetting);

export async function toggleNotifications(): Promise<void> {
  writeStored('notify', currentSetting() === 'off' && (await Notification.requestPermission()) === 'granted');
  useNotificationSetting.setState(currentSetting());
}

/** The request or reminder that the plan's latest event added. */
function newsIn({ asks, updatedAt, remindedAt }: PlanSummary): string | undefined {
  if (remindedAt === updatedAt) return asks[0] && `Still waiting: ${asks[0].text}`;
  return asks.find(({ since }) => since === updatedAt)?.text;
}

const shown = new Map<string, Notification>();

function notify(plan: PlanSummary, open: () => void): void {
  const body = newsIn(plan);
  if (plan.asks.length === 0) {
    shown.get(plan.id)?.close();
    shown.delete(plan.id);
  }
  if (!body || document.hasFocus() || currentSetting() !== 'on') return;
  shown.get(plan.id)?.close();
  try {
    // Open tabs all make the same tag, so the browser shows one.
    const notification = new Notification(plan.title, { body, tag: `${plan.id}:${plan.seq}` });
    notification.onclick = open;
    shown.set(plan.id, notification);
  } catch {
    // Chrome on Android allows them only from a service worker.
    useNotificationSetting.setState('blocked');
  }
}

export function useNotifications(): void {
  const mayDecide = useMayDecide();
  const [, navigate] = useLocation();
  useEffect(() => {
    if (!mayDecide) return;
    return stream.listen((message) => {
      if (message.type !== 'summary') return;
      notify(message.plan, () => {
        focus();
        navigate(planPagePath(message.plan.id));
      });
    });
  }, [mayDecide, navigate]);
}
