export const COLOR_CHANNELS = ['red', 'green', 'blue'] as const;
export const RANGE_CHANNELS = ['gray', ...COLOR_CHANNELS] as const;
export const RANGE_SUBJECTS = ['own', 'below'] as const;

/** Levels from 0 to 255: a fade in from the first to the second, and a fade out from the third to the fourth. */
export type RangeEdges = readonly [number, number, number, number];

export const WHOLE_RANGE: RangeEdges = [0, 0, 255, 255];

/** A layer shows only where this channel, of its own colour or of the one below, is within the edges. */
export interface BlendRange {
  readonly of: (typeof RANGE_SUBJECTS)[number];
  readonly channel: (typeof RANGE_CHANNELS)[number];
  readonly edges: RangeEdges;
}

/** Where a layer leaves what is below it as it is. A list is absent, and never empty. */
export interface BlendLimits {
  readonly blendIf?: readonly BlendRange[] | undefined;
  /** The channels that it does not change. */
  readonly skips?: readonly (typeof COLOR_CHANNELS)[number][] | undefined;
}

export function hasLimits({ blendIf, skips }: BlendLimits = {}): boolean {
  return blendIf !== undefined || skips !== undefined;
}

export function edgesOf(
  { blendIf }: BlendLimits,
  { of, channel }: Omit<BlendRange, 'edges'>,
): RangeEdges {
  return (
    blendIf?.find((range) => range.of === of && range.channel === channel)?.edges ?? WHOLE_RANGE
  );
}

/** Those that leave something out, given the edges of every range. */
export function rangesOf(
  edgesFor: (place: Omit<BlendRange, 'edges'>) => RangeEdges,
): BlendLimits['blendIf'] {
  const ranges = RANGE_SUBJECTS.flatMap((of) =>
    RANGE_CHANNELS.map((channel) => ({ of, channel, edges: edgesFor({ of, channel }) })),
  ).filter(({ edges }) => String(edges) !== String(WHOLE_RANGE));
  return ranges.length > 0 ? ranges : undefined;
}
