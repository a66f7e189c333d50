// A scripted model on loopback, in the four dialects that the agents speak.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export type Move = { say: string } | { tool: string; input: object | string; namespace?: string };
/** The service answers with this status instead. */
type Refusal = { refuse: number };
/** A function is called when the agent asks for that move, so a test can act between two moves. */
export type Script = (Move | Refusal | (() => Move | Promise<Move>))[];

const data = (...chunks: object[]): string => chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('');
const events = (...chunks: { type: string; [member: string]: unknown }[]): string =>
  chunks.map((chunk) => `event: ${chunk.type}\n${data(chunk)}`).join('');

function responseItem(move: Move, id: string): object {
  if ('say' in move)
    return { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text: move.say }] };
  if (typeof move.input === 'string')
    return { type: 'custom_tool_call', call_id: id, name: move.tool, input: move.input };
  return {
    type: 'function_call',
    call_id: id,
    name: move.tool,
    namespace: move.namespace,
    arguments: JSON.stringify(move.input),
  };
}

const DIALECTS: [path: RegExp, write: (move: Move, id: string) => string][] = [
  [
    /:streamGenerateContent/,
    (move) => {
      const parts = ['say' in move ? { text: move.say } : { functionCall: { name: move.tool, args: move.input } }];
      return data({ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] });
    },
  ],
  [
    /\/responses/,
    (move, id) => {
      const item = responseItem(move, id);
      return events(
        { type: 'response.created', response: { id } },
        { type: 'response.output_item.done', item },
        { type: 'response.completed', response: { id } },
      );
    },
  ],
  [
    /\/chat\/completions/,
    (move, id) => {
      const delta =
        'say' in move
          ? { content: move.say }
          : {
              tool_calls: [
                {
                  index: 0,
                  id,
                  type: 'function',
                  function: { name: move.tool, arguments: JSON.stringify(move.input) },
                },
              ],
            };
      const end = { index: 0, delta: {}, finish_reason: 'say' in move ? 'stop' : 'tool_calls' };
      return `${data({ id, choices: [{ index: 0, delta }] }, { id, choices: [end] })}data: [DONE]\n\n`;
    },
  ],
  [
    /\/v1\/messages(?:\?|$)/,
    (move, id) => {
      const usage = { input_tokens: 1, output_tokens: 1 };
      const [content_block, delta] =
        'say' in move
          ? [
              { type: 'text', text: '' },
              { type: 'text_delta', text: move.say },
            ]
          : [
              { type: 'tool_use', id, name: move.tool, input: {} },
              { type: 'input_json_delta', partial_json: JSON.stringify(move.input) },
            ];
      return events(
        {
          type: 'message_start',
          message: { id, type: 'message', role: 'assistant', model: 'scripted', content: [], usage },
        },
        { type: 'content_block_start', index: 0, content_block },
        { type: 'content_block_delta', index: 0, delta },
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason: 'say' in move ? 'end_turn' : 'tool_use' }, usage },
        { type: 'message_stop' },
      );
    },
  ],
];

export class ScriptedModel {
  /** The bodies of the requests that asked for a move. */
  readonly requests: string[] = [];
  /** What the script's own functions threw. */
  readonly faults: unknown[] = [];
  script: Script = [];
  /** Another script for some requests, such as a sub-agent's. */
  aside: ((request: string) => Script | undefined) | undefined;
  url = '';

  private readonly server = createServer(async (request, response) => {
    const body = await text(request);
    const write = DIALECTS.find(([path]) => path.test(request.url ?? ''))?.[1];
    if (!write) return response.writeHead(404).end('{}');
    const move = await this.moveFor(body);
    if ('refuse' in move) return response.writeHead(move.refuse).end('{"error":{"message":"Scripted refusal"}}');
    const id = `call_${this.requests.length}`;
    if (request.url?.endsWith('/responses') && !JSON.parse(body).stream) {
      const whole = { id, status: 'completed', output: [{ ...responseItem(move, id), status: 'completed' }] };
      return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(whole));
    }
    return response.writeHead(200, { 'content-type': 'text/event-stream' }).end(write(move, id));
  });

  get lastRequest(): string {
    return this.requests.at(-1) ?? '';
  }

  async start(): Promise<void> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  private async moveFor(body: string): Promise<Move | Refusal> {
    // A request with no tools asks for a title or the like.
    if (!/"tools":\s*\[\s*\{/.test(body)) return { say: 'Scripted' };
    this.requests.push(body);
    const next = (this.aside?.(body) ?? this.script).shift() ?? { say: 'Done.' };
    try {
      return typeof next === 'function' ? await next() : next;
    } catch (error) {
      this.faults.push(error);
      this.script = [];
      return { say: 'Done.' };
    }
  }
}
