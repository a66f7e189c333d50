import { Timer } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Ask } from '../../plan/model/schema.ts';
import { durationText, useNow } from './time.tsx';

/** How long until a policy's deadline refuses the first of these. Nothing where there is no deadline. */
export function TimeLeft({ asks }: { asks: readonly Ask[] }): ReactNode {
  const now = useNow();
  const [first] = asks.flatMap(({ expiresAt }) => expiresAt ?? []).sort();
  if (!first) return null;
  const left = Date.parse(first) - now;
  return (
    <time
      dateTime={first}
      title="Unless somebody answers by then, the policy's deadline refuses it."
      className="flex shrink-0 items-center gap-1 whitespace-nowrap text-caution tabular-nums"
    >
      <Timer className="size-3.5" />
      {left < 60_000 ? 'under a minute' : durationText(left)} left
    </time>
  );
}
