import type { Size } from '../../base/geometry/rect';
import type { Links } from './links';

/** Flows are whole numbers of this much of a link, so that they end. */
const UNIT = 4096;
/** Even an edge costs a little, which keeps an outline from wandering. */
const LEAST_LINK = 0.006;

/**
 * The cells whose gains, less the links that are cut to take them, add up to the most. It is
 * Goldberg and Tarjan's push and relabel, with the labels set afresh from time to time.
 */
export function cheapestCut({ width }: Size, gains: Float32Array, links: Links): Uint8Array {
  const count = gains.length;
  const excess = new Int32Array(gains.map((gain) => gain * UNIT));
  // Right, left, down and up, so that `way ^ 1` is the way back.
  const offsets = Int32Array.of(1, -1, width, -width);
  const room = new Int32Array(4 * count);
  for (let at = 0; at < count; at++) {
    if ((at + 1) % width > 0)
      room[4 * at] = room[4 * at + 5] = (LEAST_LINK + (links.right[at] ?? 0)) * UNIT;
    if (at + width < count)
      room[4 * at + 2] = room[4 * (at + width) + 3] = (LEAST_LINK + (links.down[at] ?? 0)) * UNIT;
  }

  // How many steps a cell is from one that can take more. `count` means that none can be reached.
  const labels = new Int32Array(count);
  const queue = new Int32Array(count);
  const labelAfresh = (): void => {
    let end = 0;
    for (let at = 0; at < count; at++) {
      labels[at] = (excess[at] ?? 0) < 0 ? 0 : count;
      if (labels[at] === 0) queue[end++] = at;
    }
    for (let next = 0; next < end; next++) {
      const at = queue[next] ?? 0;
      for (let way = 0; way < 4; way++) {
        const from = at + (offsets[way] ?? 0);
        if (from < 0 || from >= count || labels[from] !== count) continue;
        if (room[4 * from + (way ^ 1)] === 0) continue;
        labels[from] = (labels[at] ?? 0) + 1;
        queue[end++] = from;
      }
    }
  };

  const discharge = (at: number, active: number[]): void => {
    let [left, lowest] = [excess[at] ?? 0, count];
    for (let way = 0; way < 4 && left > 0; way++) {
      const free = room[4 * at + way] ?? 0;
      if (free === 0) continue;
      const to = at + (offsets[way] ?? 0);
      const [label, held] = [labels[to] ?? 0, excess[to] ?? 0];
      if (label >= (labels[at] ?? 0)) {
        lowest = Math.min(lowest, label + 1);
        continue;
      }
      const flow = Math.min(left, free);
      room[4 * at + way] = free - flow;
      room[4 * to + (way ^ 1)] = (room[4 * to + (way ^ 1)] ?? 0) + flow;
      excess[to] = held + flow;
      left -= flow;
      if (held <= 0 && held + flow > 0) active.push(to);
    }
    excess[at] = left;
    if (left === 0) return;
    labels[at] = lowest;
    if (lowest < count) active.push(at);
  };

  for (;;) {
    labelAfresh();
    const active: number[] = [];
    for (let at = 0; at < count; at++)
      if ((excess[at] ?? 0) > 0 && labels[at] !== count) active.push(at);
    if (active.length === 0)
      return new Uint8Array(count).map((_, at) => Number(labels[at] === count));
    for (let next = 0; next < Math.min(active.length, count); next++)
      discharge(active[next] ?? 0, active);
  }
}
