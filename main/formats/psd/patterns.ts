import type { EffectPattern, ExtraPatternInfo, Layer as PsdLayer, PatternInfo, Psd } from 'ag-psd';
import { clamp, type Point, type Rect } from '@shared/base/geometry/rect';
import type { Layer } from '@shared/document/layer';
import type { LayerBase } from '@shared/document/layer-base';
import { createStep } from '@shared/document/step-edits';
import { clearHidden } from '@shared/imaging/passes/clear-hidden';
import { MAX_PATTERN_SCALE, MIN_PATTERN_SCALE, type Pattern } from '@shared/pixels/color/pattern';
import { MAX_SIDE } from '@shared/pixels/pixels';
import type { Importing } from '../common/layers/importing';
import type { Writing } from '../common/layers/writing';
import { TOP_LEVEL } from '../common/rasters/map-samples';
import { losslessFile } from './lossless-file';

type PsdPattern = EffectPattern & ExtraPatternInfo;

/** Gives a pattern in the document's coordinates, or undefined if the file lacks its picture. */
export type PatternReader = (given: PsdPattern, layer: PsdLayer) => Promise<Pattern | undefined>;

export function patternReader(
  psd: Psd,
  importing: Importing,
  icc: Uint8Array | undefined,
): PatternReader {
  const stored = new Map<PatternInfo, Promise<string>>();
  return async ({ id, scale = 1, angle = 0, phase, align, linked }, layer) => {
    const info = [...(psd.patterns ?? []), ...(layer.patterns ?? [])].find((one) => one.id === id);
    if (!info || info.data.length === 0) return undefined;
    // A preset's name follows the key by which it is translated.
    const name = info.name.replace(/^\$\$\$[^=]*=/, '').slice(0, 200) || 'Pattern';
    const pixels = {
      width: info.bounds.w,
      height: info.bounds.h,
      format: 'u8',
      data: info.data,
    } as const;
    const source =
      stored.get(info) ?? importing.addPicture(name, pixels, () => losslessFile(pixels, { icc }));
    stored.set(info, source);
    const anchor = (linked ?? align ?? true) ? layer.referencePoint : undefined;
    const along = (axis: keyof Point): number =>
      clamp((anchor?.[axis] || 0) + (phase?.[axis] || 0), -MAX_SIDE, MAX_SIDE);
    return {
      ...{ source: await source, name, angle: clamp(angle || 0, -180, 180) },
      scale: clamp(scale || 1, MIN_PATTERN_SCALE, MAX_PATTERN_SCALE),
      offset: { x: along('x'), y: along('y') },
    };
  };
}

/** A pattern fill is an empty layer with the `pattern` operation. */
export function patternLayer(base: LayerBase, pattern: Pattern, { width, height }: Rect): Layer {
  const { source, scale, angle, offset } = pattern;
  const steps = [createStep({ op: 'pattern', values: { source, scale, angle, ...offset } })];
  return { ...base, kind: 'blank', size: { width, height }, color: 'transparent', steps };
}

/** From the asset's hash, so that equal pictures share one. */
function idOf({ source }: Pattern): string {
  return source.replace(/^asset:(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
}

/** `canvas` is the corner that the file counts from. */
export function toPsdPattern(pattern: Pattern, canvas: Point): PsdPattern {
  const { name, scale, angle, offset } = pattern;
  const phase = { x: offset.x - canvas.x, y: offset.y - canvas.y };
  return { name, id: idOf(pattern), scale, angle, phase, linked: false };
}

export async function writePatterns(
  patterns: readonly Pattern[],
  { engine, signal, tile }: Writing,
): Promise<PatternInfo[]> {
  const written: PatternInfo[] = [];
  for (const [id, pattern] of new Map(patterns.map((one) => [idOf(one), one]))) {
    const picture = clearHidden((await tile(pattern)).at(0));
    const { width: w, height: h, format, data: samples } = await engine.read(picture, { signal });
    const levels = Uint8ClampedArray.from(samples, (value) => (value * 255) / TOP_LEVEL[format]);
    const data = new Uint8Array(levels.buffer);
    written.push({ id, name: pattern.name, x: h, y: w, bounds: { x: 0, y: 0, w, h }, data });
  }
  return written;
}
