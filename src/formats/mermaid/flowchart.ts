// The part of Mermaid's flowchart syntax that carries nodes, subgraphs and arrows.
export interface FlowNode {
  id: string;
  label: string | undefined;
  parent: string | undefined;
  className: string | undefined;
  line: number;
}

export interface Arrow {
  from: string[];
  to: string[];
  dotted: boolean;
}

export interface Flowchart {
  nodes: Map<string, FlowNode>;
  arrows: Arrow[];
  comments: string[];
}

export const FLOWCHART_START = /^\s*(?:graph|flowchart)(?:-elk)?(?:[ \t]+(?:TD|TB|BT|LR|RL)\b|[ \t]*$)/im;
const ID = /\s*([\p{L}\d_]+(?:[-.][\p{L}\d_]+)*)/uy;
const SHAPE =
  /\s?(?:@\{([^{}]*)\}|[[({>][[({/\\]{0,2}\s?"([^"]*)"\s?[/\\]?[\])}]{1,3}|\[((?:[^[\]]|\[[^[\]]*\])*)\]|\(((?:[^()]|\({1,2}[^()]*\){1,2})*)\)|\{{1,2}([^{}]*)\}{1,2}|>([^\]]*)\])/y;
const CLASS = /:::([\w-]+)/y;
const AND = /\s*&/y;
const LINK =
  /\s*(<?)(?:(?:--|==|-\.)\s?(?:"[^"]{0,200}"|[^->=.\s](?:(?!--|==>|\.-).){0,200}?)\s?)??(-{2,}[>ox]|={2,}>|-?\.+->?|-{3,}|={3,}|~{3,})(?:\s?\|[^|]*\|)?/y;
const NOT_A_NODE = /^(?:classDef|style|linkStyle|click|direction|accTitle|accDescr|graph|flowchart)(?:[\s:]|$)/i;
const ENTITIES: Record<string, string> = { quot: '"', amp: '&', lt: '<', gt: '>' };

function labelText(raw: string): string {
  return raw
    .replace(/<br\s?\/?>|\\n/gi, ' ')
    .replace(/<\/?(?:b|i|em|strong|small|code)>|^`|`$/g, '')
    .trim()
    .replace(
      /[#&]#?(\d{1,5}|quot|amp|lt|gt);/g,
      (_, name: string) => ENTITIES[name] ?? String.fromCharCode(Number(name)),
    );
}

class Parser {
  readonly chart: Flowchart = { nodes: new Map(), arrows: [], comments: [] };
  private readonly subgraphs: string[] = [];
  private text = '';
  private at = 0;
  private line = 0;

  readLine(text: string, line: number): void {
    [this.text, this.at, this.line] = [text.replace(/^(?:graph|flowchart) \w\w;?\s*/i, ''), 0, line];
    const classed = /^class ([^ ]+) ([\w-]+)/.exec(this.text);
    if (text.startsWith('%%')) this.chart.comments.push(text.slice(2).trim());
    else if (/^end;?$/.test(text)) this.subgraphs.pop();
    else if (text.startsWith('subgraph ')) this.readSubgraph(text.slice('subgraph '.length).trim());
    else if (classed) {
      for (const id of classed[1]?.split(',') ?? [])
        Object.assign(this.chart.nodes.get(id) ?? {}, { className: classed[2] });
    } else if (!NOT_A_NODE.test(this.text)) {
      do this.readChain();
      while (this.match(/\s*;/y));
    }
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  private node(id: string): FlowNode {
    const node = this.chart.nodes.get(id) ?? {
      id,
      label: undefined,
      parent: undefined,
      className: undefined,
      line: this.line,
    };
    this.chart.nodes.set(id, node);
    if (this.subgraphs.length <= 100 && !this.subgraphs.includes(id)) node.parent ??= this.subgraphs.at(-1);
    return node;
  }

  private readSubgraph(name: string): void {
    [this.text, this.at] = [name, 0];
    const id = /^[^\s["]+\s?\[/.test(name) ? this.readNode() : undefined;
    const node = this.node(id ?? name.replaceAll('"', ''));
    node.label ??= labelText(node.id);
    this.subgraphs.push(node.id);
  }

  private readNode(): string | undefined {
    const id = this.match(ID)?.[1];
    if (id === undefined) return undefined;
    const node = this.node(id);
    const [, data, quoted, ...bare] = this.match(SHAPE) ?? [];
    const unquoted = bare.find((text) => text !== undefined)?.replace(/^[[(/\\]{1,2}(.*?)[\])/\\]{1,2}$/, '$1');
    const label = quoted ?? unquoted ?? /label: ?"([^"]*)"/.exec(data ?? '')?.[1];
    if (label !== undefined) node.label = labelText(label);
    node.className = this.match(CLASS)?.[1] ?? node.className;
    return id;
  }

  private readNodes(): string[] {
    const ids: string[] = [];
    do {
      const id = this.readNode();
      if (id !== undefined) ids.push(id);
    } while (this.match(AND));
    return ids;
  }

  private readChain(): void {
    let from = this.readNodes();
    for (let link = this.match(LINK); link; link = this.match(LINK)) {
      const to = this.readNodes();
      const pointsOneWay = !link[1] && link[2]?.endsWith('>');
      if (pointsOneWay) this.chart.arrows.push({ from, to, dotted: link[2]?.includes('.') ?? false });
      from = to;
    }
  }
}

export function parseFlowchart(text: string, firstLine: number): Flowchart | undefined {
  const lines = text.split('\n').map((line) => line.trim());
  const bodyStart = lines[0] === '---' ? lines.indexOf('---', 1) + 1 : 0;
  const header = lines.find((line, at) => at >= bodyStart && line && !line.startsWith('%%'));
  if (!FLOWCHART_START.test(header?.slice(0, 100) ?? '')) return undefined;
  const parser = new Parser();
  for (const [at, line] of lines.entries()) if (at >= bodyStart) parser.readLine(line, firstLine + at);
  return parser.chart;
}
