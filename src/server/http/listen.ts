import type { AddressInfo } from 'node:net';
import type { FastifyInstance } from 'fastify';

/** The address at which this machine reaches a server that listens on `host`. */
export function listeningUrl(app: FastifyInstance, host: string): string {
  const { port } = app.server.address() as AddressInfo;
  const name = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return `http://${name.includes(':') ? `[${name}]` : name}:${port}`;
}

/** Listens on the first of the ports that is free. */
export async function listen(
  app: FastifyInstance,
  host: string,
  ports: readonly number[],
): Promise<{ url: string; port: number }> {
  for (const wanted of ports) {
    try {
      await app.listen({ host, port: wanted });
      const { port } = app.server.address() as AddressInfo;
      return { url: listeningUrl(app, host), port };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
  }
  throw new Error(`Port ${ports[0]} on ${host} is in use. Stop what listens there, or choose another with --port.`);
}
