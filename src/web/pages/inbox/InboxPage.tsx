import { CircleAlert, Search, SearchX } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useSearchParams } from 'wouter';
import { Page } from '../../frame/Page.tsx';
import { reloadSections, useSection } from '../../live/sections.ts';
import { useMayDecide } from '../../session/session.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { CONTROL_CLASS } from '../../ui/Field.tsx';
import { Loading, Screen } from '../../ui/Screen.tsx';
import { EmptyInbox } from './EmptyInbox.tsx';
import { InboxSections } from './InboxSections.tsx';
import { NewPlan, type Way } from './new-plan/NewPlan.tsx';

const TYPING_PAUSE_MS = 150;

export function InboxPage(): ReactNode {
  const mayDecide = useMayDecide();
  const [way, setWay] = useState<Way | null>(null);
  const [params, setParams] = useSearchParams();
  const search = params.get('q') ?? '';
  const [typed, setTyped] = useState(search);

  useEffect(() => {
    const q = typed.trim();
    if (q === search) return;
    const timer = setTimeout(() => setParams(q ? { q } : {}, { replace: true }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, search, setParams]);

  return (
    <Page title="Inbox">
      <div className="overflow-y-auto md:[scrollbar-gutter:stable]">
        <div className="mx-auto max-w-4xl px-3 pt-6 pb-16 md:px-6 md:pt-10">
          <div className="mb-6 flex items-center gap-2">
            <h1 className="mr-auto px-1 text-xl font-semibold tracking-tight">Inbox</h1>
            <search className="relative w-44 min-w-0 md:w-60">
              <Search className="pointer-events-none absolute top-1/2 left-2.5 -translate-y-1/2 text-muted" />
              <input
                type="search"
                aria-label="Search plans"
                placeholder="Search"
                maxLength={200}
                className={`${CONTROL_CLASS} h-8 pl-8 max-md:h-10`}
                value={typed}
                onChange={(event) => setTyped(event.target.value)}
              />
            </search>
            {mayDecide && <NewPlan way={way} onWay={setWay} />}
          </div>
          <InboxContent search={search} onAdd={() => setWay('paste')} />
        </div>
      </div>
    </Page>
  );
}

function InboxContent({ search, onAdd }: { search: string; onAdd: () => void }): ReactNode {
  const sections = [useSection('waiting', search), useSection('running', search), useSection('finished', search)];
  const error = sections.find((section) => section.error)?.error;

  if (sections.some(({ plans }) => !plans)) {
    if (!error) return <Loading label="Loading your plans" />;
    const retry = <Button onClick={reloadSections}>Try again</Button>;
    return (
      <Screen icon={CircleAlert} title="The inbox could not be loaded" action={retry}>
        {explain(error)}
      </Screen>
    );
  }
  if (sections.every(({ plans, hasMore }) => plans?.length === 0 && !hasMore)) {
    if (!search) return <EmptyInbox onAdd={onAdd} />;
    return (
      <Screen icon={SearchX} title="No plan matches">
        Nothing was found for “{search}”. Try a word from a title, goal, steps, agent or project.
      </Screen>
    );
  }
  return (
    <div className="space-y-4">
      <InboxSections sections={sections} searching={search !== ''} />
      {error && <Callout tone="danger">{explain(error)}</Callout>}
    </div>
  );
}
