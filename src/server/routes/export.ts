import { z } from 'zod';
import { WRITE_FORMATS, type WriteFormat } from '../../formats/index.ts';
import { Problem } from '../../plan/model/problem.ts';
import { ROLES_WITH } from '../auth/access.ts';
import { privateTextsOf } from '../plans/private-texts.ts';
import { pauseFor } from '../worker/in-turns.ts';
import { sizeOfPlan } from '../worker/rules.ts';
import { planParams, switchParameter } from './fields.ts';
import { planResponse, planUrl } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

const FORMATS = [...WRITE_FORMATS, 'html', 'report', 'pr', 'otlp', 'events'] as const;
type Format = (typeof FORMATS)[number];

const WITH_CODE: Format[] = ['html', 'report', 'events'];

const CONTENT_TYPES: Record<Format, string> = {
  markdown: 'text/markdown',
  json: 'application/json',
  'decompose-json': 'application/json',
  mermaid: 'text/plain',
  html: 'text/html',
  report: 'text/markdown',
  pr: 'text/markdown',
  otlp: 'application/json',
  events: 'application/json',
};

function isPlanFile(format: Format): format is WriteFormat {
  return (WRITE_FORMATS as readonly string[]).includes(format);
}

export function exportRoute(api: ApiRouter, services: Services): void {
  api.get(
    '/plans/:id/export',
    {
      config: { access: 'read' },
      schema: {
        operationId: 'export',
        tags: ['Records'],
        summary: 'Write a plan, or the record of its run, in another format',
        params: planParams,
        querystring: z.object({
          format: z.enum(FORMATS).default('markdown'),
          mask: switchParameter.describe(
            'Hide likely secrets. By default html, report, pr and otlp do; events never does.',
          ),
          code: switchParameter.describe(
            "Include patches and failures' outputs in html, report or events. For reviewers.",
          ),
        }),
      },
    },
    async (request, reply) => {
      const { format, mask, code = false } = request.query;
      const state = await services.log.state(request.params.id);
      if (format === 'events' && !ROLES_WITH.decide.includes(request.actor.role))
        throw new Problem('forbidden', 'Only a reviewer can export events, because they are not masked.');
      if (code && !ROLES_WITH.decide.includes(request.actor.role))
        throw new Problem('forbidden', 'Only a reviewer can export a run with its code.');
      if (code && !WITH_CODE.includes(format))
        throw new Problem('invalid_request', `The format "${format}" holds no code. Choose html, report or events.`);
      let text: string;
      if (isPlanFile(format)) {
        const plan = await planResponse(services, request, state);
        const { WRITE_PLAN } = await import('../records/record-jobs.ts');
        const known = mask ? (await privateTextsOf(services, state)).known : undefined;
        text = await services.jobs.run(sizeOfPlan(state), WRITE_PLAN, plan, format, known);
      } else {
        const { writeRecord } = await import('../records/write-record.ts');
        const url = `${planUrl(services, request, state.id)}/record`;
        text = await writeRecord(services, state, format, { mask: mask ?? true, code, url });
      }
      await pauseFor(text.length);
      return reply.type(`${CONTENT_TYPES[format]}; charset=utf-8`).send(Buffer.from(text));
    },
  );
}
