// The entry point of the exported HTML file, which embeds its record.
import '../../app.css';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import type { SharedRecord } from '../../../plan/record/masking.ts';
import { Recording } from '../../../plan/record/recording.ts';
import { CrashGuard } from '../../ui/CrashGuard.tsx';
import { GuestFrame } from './GuestFrame.tsx';
import { RecordView } from './RecordView.tsx';

const { events, run, masked, now }: SharedRecord & { now: number } = JSON.parse(
  document.getElementById('record')?.textContent ?? '',
);
const recording = new Recording(events, run);
const queries = new QueryClient({ defaultOptions: { mutations: { networkMode: 'always' } } });

createRoot(document.getElementById('root') as HTMLElement).render(
  <CrashGuard>
    <QueryClientProvider client={queries}>
      <GuestFrame title={recording.last.content.fields.title} label="Record of a run" masked={masked}>
        <RecordView recording={recording} masked={masked ?? 0} madeAt={now} />
      </GuestFrame>
    </QueryClientProvider>
  </CrashGuard>,
);
