// Routes for named tokens and invited people. A secret is returned once, when it is made.
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Problem } from '../../plan/model/problem.ts';
import { roleSchema } from '../../plan/model/schema.ts';
import { type Member, memberSchema } from '../../plan/model/team.ts';
import { adminRoute, nameField, optional } from './fields.ts';
import { siteUrl } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

const INVITATION_MS = 7 * 24 * 3_600_000;
const name = nameField.trim().min(1).max(100);
const params = z.object({ member: nameField });
const invitation = z.object({ member: memberSchema, link: z.string().describe('It works once, for seven days.') });

export function memberRoutes(api: ApiRouter, services: Services): void {
  const { members, credentials } = services.store;
  const find = async (id: string): Promise<Member> => {
    const member = await members.find(id);
    if (member) return member;
    throw new Problem('not_found', 'No person or token has that id. List them to find it.');
  };
  const invite = async (request: FastifyRequest, member: Member): Promise<z.infer<typeof invitation>> => {
    await credentials.revokeCodesOf(member.id);
    const code = await credentials.issue('code', { actor: member, issuer: null }, INVITATION_MS);
    return { member, link: `${siteUrl(services, request)}/sign-in#code=${code}` };
  };

  api.get(
    '/members',
    adminRoute('members', 'List people and named tokens, revoked ones too', {
      response: { 200: z.object({ members: z.array(memberSchema) }) },
    }),
    async () => ({ members: await members.list() }),
  );

  api.post(
    '/tokens',
    adminRoute('createToken', 'Make a named token', {
      body: z.object({ name, role: roleSchema.default('agent'), project: optional(nameField) }),
      response: { 201: z.object({ member: memberSchema, token: z.string() }) },
    }),
    async ({ body: { project = null, ...body }, actor }, reply) => {
      if (project !== null && body.role !== 'agent') {
        throw new Problem('invalid_request', "Only an agent's token can be limited to a project.");
      }
      const member = await members.save({ ...body, project, kind: 'token', createdBy: actor.name });
      reply.status(201);
      return { member, token: await credentials.issue('token', { actor: member, issuer: null }) };
    },
  );

  api.post(
    '/invitations',
    adminRoute('invite', 'Invite a person by a one-time link', {
      body: z.object({ name, role: roleSchema.exclude(['agent']).default('reviewer') }),
      response: { 201: invitation },
    }),
    async (request, reply) => {
      const wanted = request.body.name.toLowerCase();
      const twin = (await members.list()).find(
        (one) => one.kind !== 'token' && !one.revokedAt && one.name.toLowerCase() === wanted,
      );
      if (twin)
        throw new Problem(
          'invalid_request',
          `${twin.name} is already a member. Make a new link for them, or give a name that tells the two apart.`,
        );
      const member = await members.save({
        ...request.body,
        project: null,
        kind: 'invited',
        createdBy: request.actor.name,
      });
      reply.status(201);
      return invite(request, member);
    },
  );

  api.post(
    '/members/:member/link',
    adminRoute('inviteAgain', 'Make a new link for an invited person', { params, response: { 200: invitation } }),
    async (request) => {
      const member = await find(request.params.member);
      if (member.kind === 'invited' && !member.revokedAt) return invite(request, member);
      throw new Problem('invalid_request', 'Only an invited person who has not been revoked can get a new link.');
    },
  );

  api.delete(
    '/members/:member',
    adminRoute('revoke', 'Revoke a person or a token, and end their streams and waits', {
      params,
      response: { 200: memberSchema },
    }),
    async ({ params }) => {
      await services.access.revoke((await find(params.member)).id);
      return find(params.member);
    },
  );
}
