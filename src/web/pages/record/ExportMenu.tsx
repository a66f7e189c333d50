import { useMutation } from '@tanstack/react-query';
import { Download, FileCode, FileImage, FileText, GitPullRequest, type LucideIcon, Printer } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { maskedRecord } from '../../../plan/record/masking.ts';
import { PrivateTexts } from '../../../plan/record/private-texts.ts';
import { pullRequestMarkdown } from '../../../plan/record/pull-request.ts';
import { Recording } from '../../../plan/record/recording.ts';
import { type ReportOptions, reportMarkdown } from '../../../plan/record/report-markdown.ts';
import { Button } from '../../ui/Button.tsx';
import { explain } from '../../ui/Callout.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Menu, MenuItem } from '../../ui/Menu.tsx';
import { graphPng, graphSvg } from './graph-picture.ts';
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
  recording: Recording;
  /** The event number at which pictures are taken. */
  at: number;
  /** How many secrets the recording has had masked already. */
  masked: number;
  report: ReportOptions;
  fromServer: Export[];
  onPrint: () => void;
}

export function ExportMenu({ recording, at, masked, report, fromServer, onPrint }: ExportMenuProps): ReactNode {
  const save = useMutation({
    mutationFn: async ({ make, ending }: Export) => {
      const href = URL.createObjectURL(new Blob([await make()], { type: 'application/octet-stream' }));
      Object.assign(document.createElement('a'), { href, download: `${recording.last.id}${ending}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_STARTS_WITHIN_MS);
    },
  });
  const [pullRequest, setPullRequest] = useState<string>();
  const written = (write: typeof reportMarkdown): string => {
    const record = maskedRecord(recording.whole, new PrivateTexts().learnEvents(recording.events));
    return write(new Recording(record.events, record.run), masked + record.masked, {
      ...report,
      now: report.now ?? Date.now(),
    });
  };
  const exports: Export[] = [
    ...fromServer,
    { label: 'Report as Markdown', icon: FileText, ending: '.report.md', make: () => written(reportMarkdown) },
    { label: 'Graph as PNG', icon: FileImage, ending: '.png', make: () => graphPng(recording.at(at)) },
    { label: 'Graph as SVG', icon: FileCode, ending: '.svg', make: () => graphSvg(recording.at(at)).svg },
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
          <MenuItem key={one.label} icon={one.icon} onSelect={() => save.mutate(one)}>
            {one.label}
          </MenuItem>
        ))}
        <MenuItem icon={GitPullRequest} onSelect={() => setPullRequest(written(pullRequestMarkdown))}>
          Copy for a pull request…
        </MenuItem>
        <MenuItem icon={Printer} onSelect={onPrint}>
          Print the report
        </MenuItem>
      </Menu>
      {pullRequest && <PullRequestDialog text={pullRequest} onClose={() => setPullRequest(undefined)} />}
      {save.error && (
        <Dialog title="The export failed" description={explain(save.error)} onClose={save.reset}>
          <Button onClick={save.reset}>Back to the record</Button>
        </Dialog>
      )}
    </>
  );
}
