import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Button } from './Button.tsx';
import { explain } from './Callout.tsx';
import { Screen } from './Screen.tsx';

export function FailureScreen({ title, error }: { title: string; error: unknown }): ReactNode {
  return (
    <Screen icon={CircleAlert} title={title} action={<Button onClick={() => location.reload()}>Reload</Button>}>
      {explain(error)}
    </Screen>
  );
}

/** An error boundary. A render error or a failed script does not blank the rest of the page. */
export class CrashGuard extends Component<{ children: ReactNode }, { error: unknown }> {
  override state = { error: null };

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? <FailureScreen title="This could not be shown" error={error} /> : this.props.children;
  }
}
