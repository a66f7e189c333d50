// A message as a Feishu Card 2.0.
import type { PlanStatus, StepStatus } from '../plan/model/schema.ts';
import { STATUS_SYMBOLS } from '../plan/model/status-symbols.ts';
import { type Card, type CardRow, progressBar, rowText, rowWords } from './card.ts';
import type { Message, Plainness } from './service.ts';

const MARKUP_CHARACTER = /[&<>*~_[\]()`#:\\!$]/g;
const LOOKS: Record<StepStatus, { bar: string; colour?: string; mark: string }> = {
  completed: { bar: '#34a853', colour: 'grey', mark: '~~' },
  in_progress: { bar: '#ff8800', colour: 'orange', mark: '**' },
  failed: { bar: '#f54a45', colour: 'red', mark: '**' },
  cancelled: { bar: '#aa7803', colour: 'yellow-700', mark: '~~' },
  pending: { bar: '#dee0e3', mark: '' },
};

const HEADERS: Partial<Record<PlanStatus, string>> = {
  active: 'blue',
  completed: 'green',
  blocked: 'red',
  rejected: 'grey',
  cancelled: 'grey',
};

const plain = (content: string): object => ({ tag: 'plain_text', content });
const paragraph = (content: string): object => ({ tag: 'div', text: plain(content) });

function styledRow(step: CardRow): string {
  const [status, text] = [step.status, rowWords(step)];
  const { colour, mark } = LOOKS[status];
  const escaped = text.replace(MARKUP_CHARACTER, (character) => `&#${character.charCodeAt(0)};`);
  const row = `${STATUS_SYMBOLS[status]} ${mark}${escaped}${mark}`;
  return colour ? `<font color='${colour}'>${row}</font>` : row;
}

function stackedBar({ counts }: Card): object {
  const statuses = Object.keys(LOOKS) as StepStatus[];
  const hidden = { visible: false };
  return {
    tag: 'chart',
    height: '24px',
    preview: false,
    chart_spec: {
      type: 'bar',
      direction: 'horizontal',
      stack: true,
      data: [{ values: statuses.map((status) => ({ plan: 'plan', status, count: counts[status] })) }],
      xField: 'count',
      yField: 'plan',
      seriesField: 'status',
      color: statuses.map((status) => LOOKS[status].bar),
      padding: 0,
      media: [],
      legends: hidden,
      label: hidden,
      tooltip: hidden,
      axes: ['left', 'bottom'].map((orient) => ({ orient, ...hidden })),
    },
  };
}

function cardElements(card: Card, plainness: Plainness): object[] {
  const rest = card.rest ? [paragraph(card.rest)] : [];
  if (plainness === 0)
    return [
      stackedBar(card),
      paragraph(card.standing),
      { tag: 'markdown', content: card.rows.map(styledRow).join('\n') },
      ...rest,
    ];
  const rows = plainness === 1 ? [paragraph(card.rows.map(rowText).join('\n')), ...rest] : [];
  return [paragraph(`${progressBar(card)}  ${card.standing}`), ...rows];
}

export function feishuCard(message: Message, plainness: Plainness): string {
  const { title, template, elements, link } =
    'card' in message
      ? {
          ...message.card,
          template: HEADERS[message.card.status] ?? 'orange',
          elements: cardElements(message.card, plainness),
        }
      : {
          ...message.notice,
          title: message.notice.heading,
          template: 'orange',
          elements: (plainness < 2 ? message.notice.lines : ['Something waits for you.']).map(paragraph),
        };
  const button = {
    tag: 'button',
    text: plain('Open in Planhold'),
    behaviors: [{ type: 'open_url', default_url: link }],
  };
  return JSON.stringify({
    schema: '2.0',
    config: { update_multi: true },
    header: { title: plain(plainness < 2 ? title : 'Planhold'), template },
    body: { elements: [...elements, plainness === 0 ? button : paragraph(link)] },
  });
}
