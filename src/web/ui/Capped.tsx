import { type ReactNode, useState } from 'react';

const MORE_AT_ONCE = 200;

interface CappedProps<Item> {
  items: readonly Item[];
  most?: number;
  className?: string;
  children: (item: Item) => ReactNode;
}

/** A list that draws its first items only until asked for more: any list in a plan may run to thousands. */
export function Capped<Item>({ items, most = 12, className = 'space-y-2', children }: CappedProps<Item>): ReactNode {
  const [asked, setAsked] = useState(most);
  // One more item takes no more room than the button would.
  const shown = items.length === asked + 1 ? items.length : asked;
  const hidden = items.length - shown;
  return (
    <ul className={className}>
      {items.slice(0, shown).map((item, position) => (
        <li key={position}>{children(item)}</li>
      ))}
      {hidden > 0 && (
        <li className="list-none">
          <button type="button" className="h-6 font-medium text-accent" onClick={() => setAsked(shown + MORE_AT_ONCE)}>
            Show {Math.min(hidden, MORE_AT_ONCE)} more
          </button>
        </li>
      )}
    </ul>
  );
}
