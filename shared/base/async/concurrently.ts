/** Enough file-system calls at once to keep Node's thread pool and a network share busy. */
export const FILE_LANES = 16;

/** Visits every item in order, `lanes` at a time. After a failure it starts no more, waits, and throws. */
export async function concurrently<Item>(
  items: readonly Item[],
  lanes: number,
  visit: (item: Item, index: number) => Promise<void>,
): Promise<void> {
  const queue = items.entries();
  const failures: unknown[] = [];
  const lane = async (): Promise<void> => {
    for (const [index, item] of queue) {
      await visit(item, index).catch((error: unknown) => failures.push(error));
      if (failures.length > 0) return;
    }
  };
  await Promise.all(Array.from({ length: Math.min(lanes, items.length) }, lane));
  if (failures.length > 0) throw failures[0];
}
