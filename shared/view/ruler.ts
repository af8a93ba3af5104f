export interface Tick {
  /** In the picture's pixels. */
  readonly value: number;
  readonly labelled: boolean;
}

/** In screen pixels: the room that a number needs. */
const LABEL_ROOM = 56;

/** The marks from one value to another, at round numbers. `scale` is screen pixels to one of them. */
export function ticksBetween(from: number, to: number, scale: number): Tick[] {
  const least = Math.max(1, LABEL_ROOM / scale);
  const decade = 10 ** Math.floor(Math.log10(least));
  const labelStep = decade * ([1, 2, 5].find((times) => times * decade >= least) ?? 10);
  const step = Math.max(1, labelStep / 5);
  const first = Math.floor(from / step);
  return Array.from({ length: Math.ceil(to / step) - first + 1 }, (_, index) => {
    const value = (first + index) * step + 0;
    return { value, labelled: value % labelStep === 0 };
  });
}
