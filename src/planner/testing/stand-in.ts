// A model's server on loopback, speaking OpenAI's Chat Completions and Anthropic's Messages as their references give them.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** A reply is an answer's text, an object to send as JSON, or one of these. */
export const cutOff = (text) => ({ $: 'cut off', text });
export const refusal = (status, message = 'No.') => ({ $: 'refusal', status, message });
/** A whole body, with the status 200. */
export const raw = (body) => ({ $: 'raw', body });
export const SILENCE = { $: 'silence' };

export async function standInModel(replies: any[] = []) {
  const requests: any[] = [];
  const server = createServer(async (request, response) => {
    const send = (status, body) =>
      response.writeHead(status, { 'content-type': 'application/json', 'retry-after': '0' }).end(JSON.stringify(body));
    if (request.url === '/v1/models') return send(200, { object: 'list', data: [{ id: 'listed', object: 'model' }] });
    const isAnthropic = request.url === '/v1/messages';
    if (!isAnthropic && request.url !== '/v1/chat/completions') return send(404, { error: { message: 'Not found' } });
    const seen = { ...((await json(request)) as any), headers: request.headers, isClosed: false };
    requests.push(seen);
    response.on('close', () => (seen.isClosed = true));
    const reply = replies.shift() ?? refusal(418, 'The test has no more replies.');
    if (reply.$ === 'silence') return;
    if (reply.$ === 'raw') return send(200, reply.body);
    if (reply.$ === 'refusal')
      return send(reply.status, { type: 'error', error: { type: 'error', message: reply.message } });
    const isCut = reply.$ === 'cut off';
    const text = isCut ? reply.text : typeof reply === 'string' ? reply : JSON.stringify(reply);
    const message = { type: 'message', role: 'assistant', content: [{ type: 'text', text }] };
    const choice = {
      index: 0,
      message: { role: 'assistant', content: text },
      finish_reason: isCut ? 'length' : 'stop',
    };
    const body = isAnthropic
      ? { ...message, stop_reason: isCut ? 'max_tokens' : 'end_turn' }
      : { object: 'chat.completion', choices: [choice] };
    send(200, { id: `answer-${requests.length}`, model: seen.model, ...body });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const key = 'a-key-for-tests-only';
  return {
    replies,
    requests,
    settings: { provider: 'openai' as const, endpoint, model: 'small', key },
    environment: { PLANHOLD_LLM_ENDPOINT: endpoint, PLANHOLD_LLM_MODEL: 'small', PLANHOLD_LLM_KEY: key },
    stop: () => void server.close().closeAllConnections(),
  };
}

export const BLOG_PLAN = {
  title: 'Move the blog',
  goal: 'Serve the blog from the new host',
  done_when: 'Every post loads from the new host',
  assumptions: ['The domain is ours'],
  steps: [
    { id: '1', title: 'Export the posts', depends_on: [], tool: 'curl', risk: 'none', irreversible: false },
    { id: '2', title: 'Import the posts', depends_on: ['1'], tool: 'curl', risk: '', irreversible: false },
    { id: '3', title: 'Check the links', depends_on: ['2'], tool: 'curl', risk: '', irreversible: false },
  ],
  flags: [],
};
