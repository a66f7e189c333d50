import { useMutation } from '@tanstack/react-query';
import { Download, FileCode, FileImage, FileText, GitPullRequest, type LucideIcon, Printer } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { PlanState } from '../../../plan/model/state.ts';
import { pullRequestMarkdown } from '../../../plan/record/pull-request.ts';
import { type ReportOptions, reportMarkdown } from '../../../plan/record/report-markdown.ts';
import { Button } from '../../ui/Button.tsx';
import { explain } from '../../ui/Callout.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Menu, MenuItem } from '../../ui/Menu.tsx';
import { graphPng, graphSvg } from './graph-picture.ts';
import type { MaskedCopy } from './masked-copy.ts';
import { PullRequestDialog } from './PullRequestDialog.tsx';

export interface Export {
  label: string;
  icon: LucideIcon;
  /** The file name's suffix. */
  ending: string;
  make: () => string | Blob | Promise<string | Blob>;
}

const DOWNLOAD_STARTS_WITHIN_MS = 60_000;

interface ExportMenuProps {
  plan: string;
  /** Everything that the page itself writes is made from this. */
  readCopy: () => Promise<MaskedCopy>;
  /** The event number at which pictures are taken. */
  at: number;
  report: ReportOptions;
  fromServer: Export[];
  onPrint: () => Promise<void>;
}

export function ExportMenu({ plan, readCopy, at, report, fromServer, onPrint }: ExportMenuProps): ReactNode {
  const save = async ({ make, ending }: Export): Promise<void> => {
    const href = URL.createObjectURL(new Blob([await make()], { type: 'application/octet-stream' }));
    Object.assign(document.createElement('a'), { href, download: `${plan}${ending}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_STARTS_WITHIN_MS);
  };
  const act = useMutation({ mutationFn: (action: () => Promise<void>) => action() });
  const [pullRequest, setPullRequest] = useState<string>();
  const written = async (write: typeof reportMarkdown): Promise<string> => {
    const { recording, masked } = await readCopy();
    return write(recording, masked, { ...report, now: report.now ?? Date.now() });
  };
  const pictured = async (): Promise<PlanState> => (await readCopy()).recording.at(at);
  const exports: Export[] = [
    ...fromServer,
    { label: 'Report as Markdown', icon: FileText, ending: '.report.md', make: () => written(reportMarkdown) },
    { label: 'Graph as PNG', icon: FileImage, ending: '.png', make: async () => graphPng(await pictured()) },
    { label: 'Graph as SVG', icon: FileCode, ending: '.svg', make: async () => graphSvg(await pictured()).svg },
  ];
  const trigger = (
    <Button>
      <Download />
      <span className="max-lg:sr-only">Export</span>
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger} defaultOpen={new URLSearchParams(location.search).get('menu') === 'export'}>
        {exports.map((one) => (
          <MenuItem key={one.label} icon={one.icon} onSelect={() => act.mutate(() => save(one))}>
            {one.label}
          </MenuItem>
        ))}
        <MenuItem
          icon={GitPullRequest}
          onSelect={() => act.mutate(() => written(pullRequestMarkdown).then(setPullRequest))}
        >
          Copy for a pull request…
        </MenuItem>
        <MenuItem icon={Printer} onSelect={() => act.mutate(onPrint)}>
          Print the report
        </MenuItem>
      </Menu>
      {pullRequest && <PullRequestDialog text={pullRequest} onClose={() => setPullRequest(undefined)} />}
      {act.error && (
        <Dialog title="The export failed" description={explain(act.error)} onClose={act.reset}>
          <Button onClick={act.reset}>Back to the record</Button>
        </Dialog>
      )}
    </>
  );
}
