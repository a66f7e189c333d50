import { Check, Focus, GitCompareArrows, ListFilter, type LucideIcon, Route, Rows3, Search, X } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { type KeyboardEvent, type ReactNode, useRef } from 'react';
import { numeral } from '../../../plan/text/wording.ts';
import { useCommands } from '../../commands/registry.ts';
import { STATUS_WORDS } from '../../graph/render/StatusMark.tsx';
import { Button } from '../../ui/Button.tsx';
import { isComposing } from '../../ui/keys.ts';
import { MENU_ITEM_CLASS, Menu } from '../../ui/Menu.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { countChoices, NO_FILTER } from '../highlight/filter.ts';
import type { SpotlightName } from '../highlight/spotlight.ts';

const MOST_TOOLS = 40;

const SPOTLIGHTS: { name: SpotlightName; label: string; icon: LucideIcon; shortcut: string }[] = [
  { name: 'neighbourhood', label: "Only this step's neighbourhood", icon: Focus, shortcut: 'Shift+O' },
  { name: 'chain', label: 'Longest chain', icon: Route, shortcut: 'Shift+H' },
  { name: 'parallel', label: 'What can run in parallel', icon: Rows3, shortcut: 'Shift+P' },
];

/** The bar above the graph and the list: search, filters, spotlights and the choice of revisions to compare. */
export function FindBar({ children, after }: { children?: ReactNode; after?: ReactNode }): ReactNode {
  const { state, selected, select, highlights } = usePlanPage();
  const { filter, setFilter, spotlight, setSpotlight, found, comparison } = highlights;
  const field = useRef<HTMLInputElement>(null);
  const { revision, approvedRevision } = state;
  const from = approvedRevision && approvedRevision < revision ? approvedRevision : revision - 1;
  const toggles = [
    ...SPOTLIGHTS.map(({ name, ...rest }) => ({
      ...rest,
      on: spotlight === name,
      available: name !== 'neighbourhood' || selected !== null || spotlight === name,
      run: () => setSpotlight(spotlight === name ? null : name),
    })),
    {
      label: 'Compare revisions',
      icon: GitCompareArrows,
      shortcut: 'Shift+D',
      on: comparison !== null,
      available: revision > 1,
      run: () => highlights.setRange(comparison ? null : { from, to: revision }),
    },
  ];
  const clear = (): void => {
    setFilter(NO_FILTER);
    setSpotlight(null);
  };
  useCommands([
    { label: 'Search steps', group: 'Find', icon: Search, shortcut: '/', run: () => field.current?.select() },
    ...toggles.map((toggle) => ({ ...toggle, group: 'Find' as const })),
    {
      label: 'Show all steps',
      group: 'Find',
      icon: X,
      keywords: 'clear filter',
      available: found !== null,
      run: clear,
    },
  ]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' && event.key !== 'Escape') return;
    event.stopPropagation();
    if (isComposing(event.nativeEvent)) return;
    if (event.key === 'Escape') {
      setFilter({ ...filter, text: '' });
      field.current?.blur();
    } else if (found?.length) {
      const at = found.indexOf(selected ?? '');
      select(found.at(event.shiftKey ? Math.max(at, 0) - 1 : (at + 1) % found.length) ?? null);
    }
  }

  return (
    <search
      aria-label="Steps"
      className="flex min-h-11 shrink-0 items-center gap-x-0.5 border-b bg-surface pr-1.5 pl-3 @max-2xl:flex-wrap"
    >
      {children}
      <Search className="text-muted" />
      <input
        ref={field}
        dir="auto"
        aria-label="Search steps"
        placeholder="Search"
        enterKeyHint="search"
        className="h-[43px] w-10 min-w-0 flex-1 px-1.5 outline-none placeholder:text-muted max-md:text-base"
        value={filter.text}
        onChange={({ target }) => setFilter({ ...filter, text: target.value })}
        onKeyDown={onKeyDown}
      />
      <div className="flex min-w-0 items-center justify-between gap-1 @max-2xl:order-last @max-2xl:w-full">
        <p aria-live="polite" className="truncate text-muted tabular-nums">
          {found && (highlights.caption ?? `${numeral(found.length)} of ${numeral(state.content.steps.length)}`)}
        </p>
        {found && (
          <Button variant="quiet" size="small" onClick={clear}>
            Show all
          </Button>
        )}
      </div>
      <Menu
        trigger={
          <Button
            variant="quiet"
            title="Filter"
            className={`px-2! ${countChoices(filter) > 0 ? 'bg-accent-soft text-accent!' : ''}`}
          >
            <ListFilter />
            <span className="@max-2xl:sr-only">Filter</span>
            {countChoices(filter) || ''}
          </Button>
        }
      >
        <Facets />
      </Menu>
      {toggles.map(({ label, icon: Icon, shortcut, on, available, run }) => (
        <Button
          key={label}
          variant="quiet"
          size="icon"
          aria-label={label}
          title={`${label} (${shortcut})`}
          aria-pressed={on}
          disabled={!available}
          className={`aria-pressed:bg-accent-soft aria-pressed:text-accent max-md:disabled:hidden ${Icon === GitCompareArrows || on ? '' : 'md:@max-lg:hidden'}`}
          onClick={run}
        >
          <Icon />
        </Button>
      ))}
      {after}
    </search>
  );
}

function Facets(): ReactNode {
  const { state, highlights } = usePlanPage();
  const { filter, setFilter } = highlights;
  const tools = [...new Set(state.content.steps.flatMap(({ tool }) => tool ?? []))].slice(0, MOST_TOOLS).sort();
  const facets = [
    { facet: 'status', title: 'Status', choices: Object.entries(STATUS_WORDS) },
    {
      facet: 'risk',
      title: 'Risk',
      choices: Object.entries({ irreversible: 'Irreversible', stated: 'States a risk' }),
    },
    { facet: 'tool', title: 'Tool', choices: tools.map((tool): [string, string] => [tool, tool]) },
  ] as const;
  return facets
    .filter(({ choices }) => choices.length > 0)
    .map(({ facet, title, choices }) => (
      <DropdownMenu.Group key={facet} aria-label={title}>
        <DropdownMenu.Label className="px-2 pt-2 pb-1 text-xs font-medium text-muted">{title}</DropdownMenu.Label>
        {choices.map(([value, label]) => (
          <DropdownMenu.CheckboxItem
            key={value}
            className={MENU_ITEM_CLASS}
            checked={filter[facet].includes(value)}
            onSelect={(event) => event.preventDefault()}
            onCheckedChange={(on) =>
              setFilter({
                ...filter,
                [facet]: on ? [...filter[facet], value] : filter[facet].filter((other) => other !== value),
              })
            }
          >
            <span className="max-w-56 flex-1 truncate">{label}</span>
            <DropdownMenu.ItemIndicator>
              <Check className="text-accent" />
            </DropdownMenu.ItemIndicator>
          </DropdownMenu.CheckboxItem>
        ))}
      </DropdownMenu.Group>
    ));
}
