import { Download, FileText, History, Link2, Presentation } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { useCommands } from '../../commands/registry.ts';
import { usePlanPage } from '../../plan/context/plan-page.ts';
import { planPagePath } from '../../session/address.ts';
import { useMayDecide } from '../../session/session.ts';
import { Button, buttonClass } from '../../ui/Button.tsx';
import { lazyComponent } from '../../ui/lazy-component.tsx';

const ShareDialog = lazyComponent(async () => (await import('../record/ShareDialog.tsx')).ShareDialog);

/** The ways from a plan to its record. */
export function RecordButtons(): ReactNode {
  const { id, outcome } = usePlanPage().state;
  const mayShare = useMayDecide();
  const [, navigate] = useLocation();
  const [isSharing, setSharing] = useState(false);
  const record = `${planPagePath(id)}/record`;
  const links = [
    ...(outcome ? [{ label: 'Report', icon: FileText, href: `${record}?view=report`, keywords: 'post-mortem' }] : []),
    { label: 'Replay', icon: History, href: record, keywords: 'record timeline report' },
    { label: 'Present', icon: Presentation, href: `${record}?view=present`, keywords: 'slides' },
    { label: 'Export', icon: Download, href: `${record}?view=report&menu=export`, keywords: 'download print' },
  ];
  const share = (): void => setSharing(true);
  useCommands([
    ...links.map(({ href, ...link }) => ({ ...link, group: 'View' as const, run: () => navigate(href) })),
    { label: 'Share', group: 'View', icon: Link2, keywords: 'link', available: mayShare, run: share },
  ]);
  return (
    <div className="ml-auto flex items-center md:border-l md:pl-3 md:first:border-l-0">
      {links.map(({ label, icon: Icon, href }) => (
        <Link key={label} href={href} title={label} className={`${buttonClass('quiet')} px-2!`}>
          <Icon />
          <span className="max-xl:sr-only">{label}</span>
        </Link>
      ))}
      {mayShare && (
        <Button variant="quiet" title="Share" className="px-2!" onClick={share}>
          <Link2 />
          <span className="max-xl:sr-only">Share</span>
        </Button>
      )}
      {isSharing && <ShareDialog plan={id} onClose={() => setSharing(false)} />}
    </div>
  );
}
