import type { Layer as PsdLayer, Psd } from 'ag-psd';
import type { Styling } from '@shared/document/effects/styling';
import { COLOR_CHANNELS, edgesOf, rangesOf, WHOLE_RANGE } from '@shared/pixels/color/blend-limits';
import type { BlendRange, RangeEdges } from '@shared/pixels/color/blend-limits';
import type { ColorModel } from '@shared/pixels/color/color-space';

export type Knockout = Pick<Styling, 'knockout' | 'sparesLowest'>;
type Blending = Pick<Styling, 'blendIf' | 'skips' | 'clipsApart'>;
type Ranges = NonNullable<PsdLayer['blendingRanges']>;

const TRANSPARENCY = -1;

function edgesFrom(given: readonly number[] | undefined): RangeEdges {
  const [a = 0, b = 0, c = 255, d = 255] = given ?? [];
  return [a, Math.max(a, b), c, Math.max(c, d)];
}

/** The pair for all channels, and then one for each. */
function pairsOf(given: Ranges | undefined): Record<BlendRange['of'], RangeEdges>[] {
  const all = {
    sourceRange: given?.compositeGrayBlendSource,
    destRange: given?.compositeGraphBlendDestinationRange,
  };
  return [all, ...(given?.ranges ?? [])].map(({ sourceRange, destRange }) => ({
    own: edgesFrom(sourceRange),
    below: edgesFrom(destRange),
  }));
}

/** Whether it has settings for inks or for Lab's channels, which have no counterparts here. */
export function blendsByForeignChannels(layer: PsdLayer, model: ColorModel): boolean {
  const ranges = pairsOf(layer.blendingRanges)
    .slice(1)
    .flatMap(({ own, below }) => [own, below]);
  const isSet =
    ranges.some((edges) => String(edges) !== String(WHOLE_RANGE)) ||
    Boolean(layer.channelBlendingRestrictions?.length);
  return isSet && (model === 'cmyk' || model === 'lab');
}

export function readBlending(layer: PsdLayer, model: ColorModel): Blending {
  const { blendingRanges, channelBlendingRestrictions: skipped = [] } = layer;
  // A grey file's one channel stands where red would.
  const pairs = pairsOf(blendingRanges).slice(0, { rgb: 4, grey: 2, cmyk: 1, lab: 1 }[model]);
  const blendIf = rangesOf(
    ({ of, channel }) =>
      pairs[channel === 'gray' ? 0 : 1 + COLOR_CHANNELS.indexOf(channel)]?.[of] ?? WHOLE_RANGE,
  );
  const skips = COLOR_CHANNELS.filter((_, index) => model === 'rgb' && skipped.includes(index));
  return {
    ...(blendIf && { blendIf }),
    ...(skips.length > 0 && { skips }),
    ...(layer.blendClippendElements === false && { clipsApart: true }),
  };
}

/** `depths` says of each knockout, in the order of the file's records, whether it is deep. */
export function readKnockouts(
  { children = [] }: Psd,
  depths: readonly boolean[],
): Map<PsdLayer, Knockout> {
  const [lowest] = children;
  const channels = lowest?.rawData?.channels.map(({ id }): number => id) ?? [];
  const hasBackground = !lowest?.hidden && channels.length > 0 && !channels.includes(TRANSPARENCY);
  const found = new Map<PsdLayer, Knockout>();
  const visit = (layer: PsdLayer, reachesBackground: boolean): void => {
    const passes = layer.blendMode === 'pass through' && !layer.knockout;
    for (const child of layer.children ?? []) visit(child, reachesBackground && passes);
    if (!layer.knockout) return;
    const knockout = depths[found.size] ? 'deep' : 'shallow';
    found.set(layer, { knockout, ...(reachesBackground && { sparesLowest: true }) });
  };
  for (const layer of children) visit(layer, hasBackground);
  return found;
}

export function writeBlending(styling: Styling): PsdLayer {
  const pair = (channel: BlendRange['channel']): Ranges['ranges'][number] => ({
    sourceRange: [...edgesOf(styling, { of: 'own', channel })],
    destRange: [...edgesOf(styling, { of: 'below', channel })],
  });
  const alpha = { sourceRange: [...WHOLE_RANGE], destRange: [...WHOLE_RANGE] };
  const blendingRanges = {
    compositeGrayBlendSource: pair('gray').sourceRange,
    compositeGraphBlendDestinationRange: pair('gray').destRange,
    ranges: [...COLOR_CHANNELS.map(pair), alpha],
  };
  const { blendIf, skips, knockout, clipsApart } = styling;
  return {
    ...(blendIf && { blendingRanges }),
    ...(skips && {
      channelBlendingRestrictions: skips.map((name) => COLOR_CHANNELS.indexOf(name)),
    }),
    ...(knockout && { knockout: true }),
    ...(clipsApart && { blendClippendElements: false }),
  };
}
