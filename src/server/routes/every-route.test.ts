// Generated from the OpenAPI document, so that a new route is covered the day it is added.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { step } from '../../plan/testing/scene.ts';
import { planFile, TOKENS, testServer } from '../testing/test-server.ts';

/** Whatever is not named here must refuse that caller. Naming a route here is a decision about security. */
const PUBLIC = 'health ready openapi signIn oidcProvider oidcBegin oidcFinish shared';
const VIEWER = `${PUBLIC} me signOut metrics list show next events source export masked statistics activity run changes previewUndo connectedAgents`;
const AGENT = `${VIEWER} submit revise start complete fail heartbeat pause cancel gate ask reportChanges reportUndo`;
const ADMIN_ONLY =
  'allowCall members createToken invite inviteAgain revoke setPolicy archive purge delete channels saveChannel removeChannel testChannel';
/** Of the routes that name no plan. */
const LIMITED_AGENT = `${PUBLIC} me signOut list submit gate`;

const FILE = planFile([step('a'), step('wipe', 'a', { irreversible: true })]);
const names = (list) => list.split(' ');

async function everyRoute(options?) {
  const server = await testServer(options);
  const document = (await server.call('GET', '/openapi.json')).body;
  const routes = Object.entries<any>(document.paths).flatMap(([path, methods]) =>
    Object.entries<any>(methods).map(([method, operation]) => ({
      ...operation,
      path: path.replace('/api/v1', ''),
      method: method.toUpperCase(),
    })),
  );
  return { ...server, document, routes };
}

test('every route against every role', async () => {
  const { routes, call, team, agent } = await everyRoute();
  const { id } = await agent.submit(FILE, { project: 'payroll' });
  const callers = {
    nobody: [null, (name) => names(PUBLIC).includes(name)],
    stranger: ['unknown-token', (name) => names(PUBLIC).includes(name)],
    viewer: [(await team.createToken({ name: 'Wall', role: 'viewer' })).token, (name) => names(VIEWER).includes(name)],
    limited: [
      (await team.createToken({ name: 'Shop', project: 'shop' })).token,
      (name) => names(LIMITED_AGENT).includes(name),
    ],
    agent: [TOKENS.agent, (name) => names(AGENT).includes(name)],
    reviewer: [TOKENS.reviewer, (name) => !names(ADMIN_ONLY).includes(name)],
    admin: [TOKENS.admin, () => true],
  };
  const wrong: string[] = [];
  for (const { operationId, method, path } of routes) {
    const address = path.replace('{id}', id).replace(/\{\w+\}/g, 'a');
    for (const [role, [token, mayCall]] of Object.entries<any>(callers)) {
      // The body is no JSON, so that a caller who gets in changes nothing.
      const { status, body } = await call(method, address, { token, body: method === 'GET' ? undefined : '{"' });
      const refused = status === 401 || status === 403 || body.code === 'plan_not_found';
      if (refused === mayCall(operationId)) wrong.push(`${role} ${refused ? 'is refused' : 'gets in'}: ${operationId}`);
    }
  }
  expect(wrong).toEqual([]);
  expect(routes.map(({ operationId }) => operationId)).toEqual(expect.arrayContaining(names(`${AGENT} ${ADMIN_ONLY}`)));
});

const AWKWARD = [
  '',
  ' ',
  'a',
  'wipe',
  'uid-1',
  '\0',
  '\ud800',
  '__proto__',
  'constructor',
  "'; --",
  '%',
  '../../..',
  '😀'.repeat(300),
];
const anyText = fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: 'binary' }));
const anyNumber = fc.oneof(
  { weight: 4, arbitrary: fc.integer({ min: 0, max: 3 }) },
  fc.constantFrom(-1, 0.5, 2 ** 31, 2 ** 53, 1e308),
);

function valuesOf(schema, document, depth = 0) {
  const inner = (part) => valuesOf(part, document, depth + 1);
  if (!schema || depth > 6) return fc.jsonValue({ maxDepth: 1 });
  if (schema.$ref) return inner(document.components.schemas[schema.$ref.split('/').at(-1)]);
  if (schema.enum) return fc.constantFrom(...schema.enum);
  const choices =
    schema.anyOf ?? schema.oneOf ?? (Array.isArray(schema.type) && schema.type.map((type) => ({ ...schema, type })));
  if (choices) return fc.oneof(...choices.map(inner));
  if (schema.type === 'array') return fc.array(inner(schema.items), { maxLength: 3 });
  if (schema.type === 'object') {
    const members = Object.entries(schema.properties ?? {}).map(([name, part]) => [name, inner(part)]);
    return fc.record(Object.fromEntries(members), { requiredKeys: schema.required ?? [], noNullPrototype: true });
  }
  const byType = {
    string: anyText,
    integer: anyNumber,
    number: anyNumber,
    boolean: fc.boolean(),
    null: fc.constant(null),
  };
  return 'const' in schema ? fc.constant(schema.const) : (byType[schema.type] ?? fc.jsonValue({ maxDepth: 2 }));
}

test('random requests from the schemas never fail the server', async () => {
  const { routes, document, call, agent, url } = await everyRoute();
  const failures: string[] = [];
  let accepted = 0;
  for (const { operationId, method, path, parameters = [], requestBody } of routes) {
    const { id } = await agent.submit(FILE);
    const inQuery = parameters.filter((parameter) => parameter.in === 'query' && parameter.name !== 'wait');
    const fitting = valuesOf(requestBody?.content['application/json']?.schema, document);
    const requests = fc.record({
      name: fc.constantFrom('a', 'a', 'wipe', '\0', 'constructor'),
      query: fc.record(Object.fromEntries(inQuery.map(({ name, schema }) => [name, valuesOf(schema, document)])), {
        requiredKeys: [],
      }),
      body: fc.oneof({ weight: 5, arbitrary: fitting }, fc.jsonValue({ maxDepth: 2 })),
    });
    for (const { name, query, body } of fc.sample(requests, { seed: 20_261_225, numRuns: 30 })) {
      const address = `${path.replace('{id}', id).replace(/\{\w+\}/g, encodeURIComponent(name))}?${new URLSearchParams(query as never)}`;
      // A channel that was saved gets used, and must reach no real service.
      if (operationId === 'saveChannel' && body instanceof Object) Object.assign(body, { url: `${url}/api/nowhere` });
      const { status } = await call(method, address, {
        token: TOKENS.admin,
        body: method === 'GET' ? undefined : JSON.stringify(body),
      });
      if (status >= 500) failures.push(`${method} ${address} ${JSON.stringify(body)}`);
      if (status < 300) accepted += 1;
    }
  }
  expect(failures).toEqual([]);
  expect(accepted).toBeGreaterThan(routes.length * 5);
}, 180_000);
