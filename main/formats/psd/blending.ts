import type { Layer as PsdLayer, Psd } from 'ag-psd';
import type { Styling } from '@shared/document/effects/styling';
import { COLOR_CHANNELS, edgesOf, rangesOf, WHOLE_RANGE } from '@shared/pixels/color/blend-limits';
import type { BlendRange, RangeEdges } from '@shared/pixels/color/blend-limits';
import type { ColorModel } from '@shared/pixels/color/color-space';

/** The options that depend on the layers around. */
export type Nesting = Pick<Styling, 'knockout' | 'sparesLowest' | 'clipsApart'>;
type Blending = Pick<Styling, 'blendIf' | 'skips' | 'clipsApart' | 'maskHidesEffects'>;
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
    ...(layer.layerMaskAsGlobalMask && { maskHidesEffects: true }),
  };
}

/** Whether it is a group with layers whose blend modes reach what is below it. */
function blendsThrough({ blendMode, children = [] }: PsdLayer): boolean {
  const reaches = (child: PsdLayer): boolean =>
    child.blendMode === 'pass through' ? blendsThrough(child) : child.blendMode !== 'normal';
  return (
    blendMode === 'pass through' && children.some((child) => !child.clipping && reaches(child))
  );
}

/** `depths` says of each knockout, in the order of the file's records, whether it is deep. */
export function readNesting(
  { children = [] }: Psd,
  depths: readonly boolean[],
): Map<PsdLayer, Nesting> {
  const [lowest] = children;
  const channels = lowest?.rawData?.channels.map(({ id }): number => id) ?? [];
  const hasBackground = !lowest?.hidden && channels.length > 0 && !channels.includes(TRANSPARENCY);
  const [found, rest] = [new Map<PsdLayer, Nesting>(), [...depths]];
  const visit = (layers: readonly PsdLayer[], reachesBackground: boolean): void => {
    for (const [index, layer] of layers.entries()) {
      const { children = [], knockout, blendMode, adjustment } = layer;
      const isBase = !layer.clipping && layers[index + 1]?.clipping;
      visit(children, reachesBackground && blendMode === 'pass through' && !knockout);
      found.set(layer, {
        ...(knockout && { knockout: rest.shift() ? 'deep' : 'shallow' }),
        ...(knockout && reachesBackground && { sparesLowest: true }),
        // Without this, a group would no longer pass through, and an adjustment would clip nothing.
        ...(isBase && (adjustment || blendsThrough(layer)) && { clipsApart: true }),
      });
    }
  };
  visit(children, hasBackground);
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
  const { blendIf, skips, knockout, clipsApart, maskHidesEffects } = styling;
  return {
    ...(blendIf && { blendingRanges }),
    ...(skips && {
      channelBlendingRestrictions: skips.map((name) => COLOR_CHANNELS.indexOf(name)),
    }),
    ...(knockout && { knockout: true }),
    ...(clipsApart && { blendClippendElements: false }),
    ...(maskHidesEffects && { layerMaskAsGlobalMask: true }),
  };
}
