// The page's middle: the steps and the text side by side or, on a phone, one at a time.
import { Maximize2, Minimize2 } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Group, type GroupImperativeHandle, Panel, Separator } from 'react-resizable-panels';
import { isClosed } from '../../../plan/model/status.ts';
import { type UiCommand, useCommands } from '../../commands/registry.ts';
import { usePlanPage } from '../../plan/context/plan-page.ts';
import { EditorSlot, useLoadedEditor, useSessionValue } from '../../plan/draft/slots.tsx';
import { FindBar } from '../../plan/find/FindBar.tsx';
import { Button } from '../../ui/Button.tsx';
import { CrashGuard } from '../../ui/CrashGuard.tsx';
import { isShortChain, STEP_VIEWS, StepsView } from './step-views.tsx';
import type { TextTab } from './text-tabs.tsx';
import type { PlanAddress } from './usePlanAddress.ts';

interface SidesProps extends PlanAddress {
  onPainted: () => void;
}

const COLUMN_WIDTH = 440;
const TAB_CLASS =
  'flex h-11 shrink-0 items-center justify-center gap-1.5 border-y-2 border-transparent px-2.5 font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-b-accent aria-selected:text-ink max-md:grow';
const CONTENT_CLASS = 'flex min-h-0 flex-1 flex-col outline-none';

function Trigger({ name, label, Note }: Pick<TextTab, 'name' | 'label' | 'Note'>): ReactNode {
  return (
    <Tabs.Trigger value={name} className={TAB_CLASS}>
      {label}
      {Note && <Note />}
    </Tabs.Trigger>
  );
}

/** The source takes the place of `children` while it is open. A slot around them would remount them as the editor loads. */
function UnlessSource({ children }: { children: ReactNode }): ReactNode {
  const { state } = usePlanPage();
  const showsSource = useSessionValue(useLoadedEditor()?.session, (now) => now.showsSource);
  return showsSource && !isClosed(state) ? <EditorSlot name="Source" /> : children;
}

function TextContent({ tab: { name, Content } }: { tab: TextTab }): ReactNode {
  return (
    <Tabs.Content key={name} value={name} tabIndex={-1} className={CONTENT_CLASS}>
      <aside aria-label="Details" className="flex min-h-0 flex-1 flex-col">
        <CrashGuard>
          <Content />
        </CrashGuard>
      </aside>
    </Tabs.Content>
  );
}

export function OneSide({ view, tab, tabs, show, onPainted }: SidesProps): ReactNode {
  return (
    <UnlessSource>
      <Tabs.Root value={view ?? tab.name} onValueChange={show} className="@container flex min-h-0 flex-1 flex-col">
        <Tabs.List aria-label="View" className="flex shrink-0 overflow-x-auto border-b bg-surface px-2">
          {[...tabs.slice(0, 1), ...STEP_VIEWS, ...tabs.slice(1)].map((each) => (
            <Trigger key={each.name} {...each} />
          ))}
        </Tabs.List>
        {view ? (
          <Tabs.Content key={view} value={view} tabIndex={-1} className={CONTENT_CLASS}>
            <FindBar />
            <StepsView onPainted={onPainted} view={view} />
          </Tabs.Content>
        ) : (
          <TextContent tab={tab} />
        )}
      </Tabs.Root>
    </UnlessSource>
  );
}

type Fill = UiCommand & Required<Pick<UiCommand, 'icon' | 'run'>>;

function FillButton({ label, icon: Icon, shortcut, run }: Fill): ReactNode {
  return (
    <Button variant="quiet" size="icon" aria-label={label} title={`${label} (${shortcut})`} onClick={run}>
      <Icon className="size-3.5!" />
    </Button>
  );
}

const layoutOf = (steps: number): Record<string, number> => ({ steps, text: 100 - steps });

export function BothSides({ view, tab, tabs, show, onPainted }: SidesProps): ReactNode {
  const { state } = usePlanPage();
  const group = useRef<GroupImperativeHandle>(null);
  // The steps' share of the width, in percent.
  const suited = isShortChain(state.graph) ? Math.min(40, (100 * COLUMN_WIDTH) / innerWidth) : 52;
  const [first] = useState(suited);
  const [share, setShare] = useState(suited);
  const resize = (steps: number): void => void group.current?.setLayout(layoutOf(steps));
  useEffect(() => {
    // A chain that branches gets more room, unless someone has moved the split. It never shrinks under the pointer.
    if (suited > share && Math.abs(share - first) < 1) resize(suited);
  }, [suited]);

  const fill = (side: string, filled: number, shortcut: string): Fill => ({
    label: share === filled ? 'Show both sides' : `Fill the window with the ${side}`,
    icon: share === filled ? Minimize2 : Maximize2,
    group: 'View',
    shortcut,
    run: () => resize(share === filled ? suited : filled),
  });
  const [fillWithSteps, fillWithText] = [fill('steps', 100, ']'), fill('text', 0, '[')];
  useCommands([fillWithSteps, fillWithText]);

  return (
    <Group
      groupRef={group}
      defaultLayout={layoutOf(first)}
      onLayoutChanged={({ steps = 0 }) => setShare(steps)}
      className="min-h-0 flex-1"
    >
      <Panel id="steps" collapsible minSize={280} inert={share === 0}>
        <Tabs.Root value={view ?? ''} onValueChange={show} className="@container flex h-full flex-col overflow-hidden">
          <FindBar after={<FillButton {...fillWithSteps} />}>
            <Tabs.List aria-label="View" className="mr-2 flex rounded-lg bg-sunken p-0.5">
              {STEP_VIEWS.map(({ name, label, icon: Icon }) => (
                <Tabs.Trigger
                  key={name}
                  value={name}
                  title={label}
                  className="flex h-6.5 items-center gap-1.5 rounded-md px-2 font-medium text-muted hover:text-ink aria-selected:bg-surface aria-selected:text-ink aria-selected:shadow-control"
                >
                  <Icon className="size-3.5" />
                  <span className="@max-2xl:sr-only">{label}</span>
                </Tabs.Trigger>
              ))}
            </Tabs.List>
          </FindBar>
          <Tabs.Content key={view} value={view ?? ''} tabIndex={-1} className={CONTENT_CLASS}>
            <StepsView onPainted={onPainted} view={view ?? ''} />
          </Tabs.Content>
        </Tabs.Root>
      </Panel>
      <Separator
        aria-label="Width of the steps"
        className="w-px bg-line outline-offset-0 hover:bg-accent data-[separator=active]:bg-accent"
      />
      <Panel id="text" collapsible minSize={340} inert={share === 100}>
        <div className="flex h-full flex-col overflow-hidden bg-surface">
          <UnlessSource>
            <Tabs.Root value={tab.name} onValueChange={show} className="flex min-h-0 flex-1 flex-col">
              <div className="flex h-11 shrink-0 items-center border-b pr-1.5 pl-2">
                <Tabs.List aria-label="Text" className="mr-auto flex min-w-0">
                  {tabs.map((each) => (
                    <Trigger key={each.name} {...each} />
                  ))}
                </Tabs.List>
                <FillButton {...fillWithText} />
              </div>
              <TextContent tab={tab} />
            </Tabs.Root>
          </UnlessSource>
        </div>
      </Panel>
    </Group>
  );
}
