import { useMutation } from '@tanstack/react-query';
import { Download, FileCode, FileImage, FileText, type LucideIcon, Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import { maskedRecord } from '../../../plan/record/masking.ts';
import { PrivateTexts } from '../../../plan/record/private-texts.ts';
import { Recording } from '../../../plan/record/recording.ts';
import { reportMarkdown } from '../../../plan/record/report-markdown.ts';
import { Button } from '../../ui/Button.tsx';
import { explain } from '../../ui/Callout.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Menu, MenuItem } from '../../ui/Menu.tsx';
import { graphPng, graphSvg } from './graph-picture.ts';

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
  fromServer: Export[];
  onPrint: () => void;
}

export function ExportMenu({ recording, at, masked, fromServer, onPrint }: ExportMenuProps): ReactNode {
  const save = useMutation({
    mutationFn: async ({ make, ending }: Export) => {
      const href = URL.createObjectURL(new Blob([await make()], { type: 'application/octet-stream' }));
      Object.assign(document.createElement('a'), { href, download: `${recording.last.id}${ending}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_STARTS_WITHIN_MS);
    },
  });
  const report = (): string => {
    const record = maskedRecord(recording.whole, new PrivateTexts().learnEvents(recording.events));
    return reportMarkdown(new Recording(record.events, record.run), masked + record.masked);
  };
  const exports: Export[] = [
    ...fromServer,
    { label: 'Report as Markdown', icon: FileText, ending: '.report.md', make: report },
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
        <MenuItem icon={Printer} onSelect={onPrint}>
          Print the report
        </MenuItem>
      </Menu>
      {save.error && (
        <Dialog title="The export failed" description={explain(save.error)} onClose={save.reset}>
          <Button onClick={save.reset}>Back to the record</Button>
        </Dialog>
      )}
    </>
  );
}
