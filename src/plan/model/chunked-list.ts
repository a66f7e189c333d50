const CHUNK_BITS = 7;
const CHUNK_SIZE = 1 << CHUNK_BITS;

/** An immutable list in which changing one item copies one chunk, so a step's event never copies the plan. */
export type ChunkedList<Item> = readonly (readonly Item[])[];

export function chunked<Item>(items: readonly Item[]): ChunkedList<Item> {
  const chunks: Item[][] = [];
  for (let start = 0; start < items.length; start += CHUNK_SIZE) chunks.push(items.slice(start, start + CHUNK_SIZE));
  return chunks;
}

export function itemAt<Item>(list: ChunkedList<Item>, index: number): Item {
  const item = list[index >> CHUNK_BITS]?.[index % CHUNK_SIZE];
  if (item === undefined) throw new RangeError(`No item at ${index}`);
  return item;
}

export function withItem<Item>(list: ChunkedList<Item>, index: number, item: Item): ChunkedList<Item> {
  const chunk = list[index >> CHUNK_BITS];
  if (!chunk) throw new RangeError(`No item at ${index}`);
  return list.with(index >> CHUNK_BITS, chunk.with(index % CHUNK_SIZE, item));
}
