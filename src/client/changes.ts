import type { CallCheckpoint, Changes, Undo, UndoPreview, UndoRequest, UndoResult } from '../plan/api/changes.ts';
import { planRoute } from './api.ts';
import type { Connection } from './connection.ts';

export interface ChangeScope {
  /** A step's id. By default, the whole run. */
  step?: string;
  path?: string;
}

export interface CommandChanges {
  command: string;
  worker?: string;
  outcome: 'ok' | 'failed';
  checkpoint?: CallCheckpoint;
  noCheckpoint?: string;
}

/** Calls for what a run changed, and for taking it back. */
export class ChangesClient {
  private readonly connection: Connection;

  constructor({ connection }: { connection: Connection }) {
    this.connection = connection;
  }

  changes(plan: string, query: ChangeScope & { parts?: boolean } = {}): Promise<Changes> {
    return this.connection.json({ method: 'GET', path: planRoute(plan, '/changes'), query: { ...query } });
  }

  patch(plan: string, scope: ChangeScope = {}): Promise<string> {
    return this.connection.text({
      method: 'GET',
      path: planRoute(plan, '/changes'),
      query: { ...scope, format: 'patch' },
    });
  }

  async reportChanges(plan: string, step: string, json: CommandChanges): Promise<void> {
    const path = planRoute(plan, `/steps/${encodeURIComponent(step)}/changes`);
    // The server knows a repeated report by its checkpoint.
    await this.connection.json({ method: 'POST', path, json, retryMs: json.checkpoint ? undefined : 0 });
  }

  previewUndo(plan: string, scope: ChangeScope = {}): Promise<UndoPreview> {
    return this.connection.json({ method: 'GET', path: planRoute(plan, '/undo'), query: { ...scope } });
  }

  requestUndo(plan: string, json: UndoRequest): Promise<Undo> {
    return this.connection.json({ method: 'POST', path: planRoute(plan, '/undos'), json, retryMs: 0 });
  }

  withdrawUndo(plan: string, undo: string): Promise<Undo> {
    return this.connection.json({
      method: 'POST',
      path: planRoute(plan, `/undos/${encodeURIComponent(undo)}/withdraw`),
      json: {},
    });
  }

  reportUndo(
    plan: string,
    undo: string,
    json: UndoResult & { request?: UndoRequest },
  ): Promise<{ told: string | null }> {
    return this.connection.json({
      method: 'POST',
      path: planRoute(plan, `/undos/${encodeURIComponent(undo)}/result`),
      json,
    });
  }
}
