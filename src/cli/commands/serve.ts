import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEPTHS } from '../../plan/model/content.ts';
import { parseCount } from '../io/options.ts';
import type { ServeOptions } from '../local-server/run-server.ts';
import { withStoreOptions } from '../local-server/store-location.ts';

function parsePort(text: string): number {
  const port = parseCount(text);
  if (port > 65_535) throw new InvalidArgumentError('A port is at most 65535.');
  return port;
}

function parsePublicUrl(text: string): string {
  if (!/^https?:\/\//.test(text) || !URL.canParse(text))
    throw new InvalidArgumentError('Give an http or https address.');
  const { origin, pathname } = new URL(text);
  return origin + pathname.replace(/\/+$/, '');
}

export function define(command: Command): void {
  withStoreOptions(command)
    .description('run the server and open the inbox')
    .option('--port <port>', 'the port; 0 takes a free one (default: the last one, at first 4820)', parsePort)
    .option('--host <host>', 'the address to listen on (default: 127.0.0.1)')
    .option('--public-url <url>', 'the address at which people reach it', parsePublicUrl)
    .addOption(
      new Option('--min-depth <depth>', 'the minimum depth of every plan; it is saved in the store').choices(DEPTHS),
    )
    .option('--no-open', 'open no browser')
    .option('--stop', 'stop the local server')
    .addOption(new Option('--background').hideHelp())
    .action(async (options: ServeOptions & { stop?: boolean }) =>
      options.stop
        ? (await import('../local-server/stop-server.ts')).stopServer()
        : (await import('../local-server/run-server.ts')).runServer(options),
    );
}
