// What a run changed in the project, and taking it back.
import { z } from 'zod';
import { LIMITS } from '../../plan/model/limits.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { findLeaf, findStep } from '../../plan/rules/lookup.ts';
import { maskedLine } from '../../plan/views/call-asks.ts';
import { changesView, patchView, pathsOf, type Scope, undoPreview, undoView } from '../../run/changes.ts';
import { pathField, recordId, undoSchema } from '../runs/run-schema.ts';
import { loadChanges, reportUndo, requestUndo, withdrawUndo } from '../runs/undos.ts';
import {
  changesSchema,
  checkpointSchema,
  undoPreviewSchema,
  undoRequestSchema,
  undoResultSchema,
} from './changes-schema.ts';
import { nameField, optional, planParams, stepParams, switchParameter, textField } from './fields.ts';
import type { ApiRouter, Services } from './services.ts';

const scopeQuery = z.object({ step: z.string().optional(), path: pathField.optional() });
const undoParams = planParams.extend({ undo: recordId });

function scopeOf(state: PlanState, { step, path }: Scope): Scope {
  return { step: step ? findStep(state, step).content.uid : undefined, path: path || undefined };
}

export function changeRoutes(api: ApiRouter, services: Services): void {
  const { log, recorder } = services;
  api.get(
    '/plans/:id/changes',
    {
      config: { access: 'read' },
      schema: {
        operationId: 'changes',
        tags: ['Records'],
        summary: 'The files that the run, or one step, changed',
        params: planParams,
        querystring: scopeQuery.extend({
          format: z.enum(['json', 'patch']).default('json'),
          parts: switchParameter.describe("Give each file's hunks too."),
        }),
        response: { 200: changesSchema },
      },
    },
    async ({ params: { id }, query }, reply) => {
      const [run, state] = [await loadChanges(services, id), await log.state(id)];
      const scope = scopeOf(state, query);
      if (query.format === 'json') return changesView(state, run, scope, query.parts ?? false) as never;
      return reply.type('text/x-diff; charset=utf-8').send(Buffer.from(patchView(state, run, scope)) as never);
    },
  );

  api.post(
    '/plans/:id/steps/:step/changes',
    {
      bodyLimit: LIMITS.fileBytes,
      config: { access: 'work' },
      schema: {
        operationId: 'reportChanges',
        tags: ['Agent'],
        summary: 'Record what the command of "planhold run" changed',
        params: stepParams,
        body: z.object({
          command: textField,
          worker: optional(nameField),
          outcome: z.enum(['ok', 'failed']),
          checkpoint: optional(checkpointSchema),
          noCheckpoint: optional(textField),
        }),
        response: { 200: z.object({}) },
      },
    },
    async ({ params, body: { command, worker = 'planhold run', ...ending }, actor }) => {
      const confirmedStep = findLeaf(await log.state(params.id), params.step).content.uid;
      const [key, paths] = [`run ${confirmedStep}`, ending.checkpoint?.files.flatMap(pathsOf)];
      const call = {
        callId: null,
        tool: 'planhold run',
        summary: maskedLine(command, 500),
        paths: [],
        changes: true,
        worker,
      };
      const start = { type: 'start' as const, key, ...call, clues: { confirmedStep, command } };
      await recorder.record(params.id, { type: 'end', key, start, paths, ...ending }, actor);
      return {};
    },
  );

  api.get(
    '/plans/:id/undo',
    {
      config: { access: 'read' },
      schema: {
        operationId: 'previewUndo',
        tags: ['Records'],
        summary: 'What undoing the run, one step or one file would take back',
        params: planParams,
        querystring: scopeQuery,
        response: { 200: undoPreviewSchema },
      },
    },
    async ({ params: { id }, query }) => {
      const [run, state] = [await loadChanges(services, id), await log.state(id)];
      return undoPreview(state, run, scopeOf(state, query));
    },
  );

  api.post(
    '/plans/:id/undos',
    {
      bodyLimit: LIMITS.fileBytes,
      config: { access: 'decide' },
      schema: {
        operationId: 'requestUndo',
        tags: ['Reviewer'],
        summary: "Ask the agent's machine to take back previewed changes",
        params: planParams,
        body: undoRequestSchema,
        response: { 200: undoSchema },
      },
    },
    async ({ params: { id }, body, actor }) =>
      undoView(await log.state(id), await requestUndo(services, id, body, actor)) as never,
  );

  api.post(
    '/plans/:id/undos/:undo/withdraw',
    {
      config: { access: 'decide' },
      schema: {
        operationId: 'withdrawUndo',
        tags: ['Reviewer'],
        summary: 'Withdraw an undo that is still pending',
        params: undoParams,
        response: { 200: undoSchema },
      },
    },
    async ({ params: { id, undo }, actor }) =>
      undoView(await log.state(id), await withdrawUndo(services, id, undo, actor)) as never,
  );

  api.post(
    '/plans/:id/undos/:undo/result',
    {
      bodyLimit: LIMITS.fileBytes,
      config: { access: 'work' },
      schema: {
        operationId: 'reportUndo',
        tags: ['Agent'],
        summary: "Say what came of an undo on the agent's machine",
        params: undoParams,
        body: undoResultSchema,
        response: { 200: z.object({ told: z.string().nullable().describe('What the model is to hear.') }) },
      },
    },
    async ({ params: { id, undo }, body, actor }) => ({
      told: (await reportUndo(services, id, { id: undo, ...body }, actor)).told,
    }),
  );
}
