import { GifWriter } from 'omggif';
import { area, enclose, fromEdges, rectOf, type Rect } from '@shared/base/geometry/rect';
import type { Raster } from '../common/rasters/raster';
import type { Sink } from '../common/bytes/sink';
import { areaWhere } from '../common/rasters/changed-area';
import type { EncoderInput } from '../common/codec/encoder';
import { gifEnd } from './write-metadata';
import { channelsOf, colorsOf, indicesOf } from '../common/rasters/palette';

/** What a frame draws over the one before it. */
interface Patch {
  readonly rect: Rect;
  /** The pixels of the rectangle, and the same with those that need no drawing left clear. */
  readonly whole: Uint32Array;
  readonly changed: Uint32Array;
  /** Whether the rectangle is wiped before the next frame, which alone can make a pixel clear again. */
  readonly wiped: boolean;
}

const CLEAR = 0;
const DISPOSAL = { keep: 1, wipe: 2 };
/** Room for a palette, and the blocks around the pixels. */
const OVERHEAD_BYTES = 2048;

/** A pixel of a GIF is either clear or opaque. */
async function frameAt(raster: Raster, frame: number): Promise<Uint32Array> {
  const colors = colorsOf(await raster.read({ rect: rectOf(raster), frame, step: 1 }));
  return colors.map((color) => (color >>> 31 ? color | 0xff000000 : CLEAR));
}

async function* patchesOf(raster: Raster, signal: AbortSignal | undefined): AsyncGenerator<Patch> {
  const { width, height, frames } = raster;
  let shown: Uint32Array = new Uint32Array(width * height);
  let next = await frameAt(raster, 0);
  for (let frame = 0; frame < frames; frame++) {
    signal?.throwIfAborted();
    const [before, now] = [shown, next];
    // Not every player clears the picture when it starts again.
    const after = (next = await frameAt(raster, (frame + 1) % frames));
    const wipe = areaWhere(width, height, (at) => after[at] === CLEAR && now[at] !== CLEAR);
    const drawn =
      frame === 0 ? rectOf(raster) : areaWhere(width, height, (at) => now[at] !== before[at]);
    const rect = enclose([drawn ?? wipe ?? fromEdges(0, 0, 1, 1), ...(wipe ? [wipe] : [])]);
    // Some decoders wipe to clear only after a frame that has that colour, so one pixel is added.
    const length = area(rect) + (wipe ? 1 : 0);
    const [whole, changed] = [new Uint32Array(length), new Uint32Array(length)];
    for (let y = rect.y, to = 0; y < rect.y + rect.height; y++) {
      for (let at = y * width + rect.x, x = 0; x < rect.width; x++, at++, to++) {
        whole[to] = now[at] ?? CLEAR;
        if (now[at] !== before[at]) changed[to] = now[at] ?? CLEAR;
        if (wipe) now[at] = CLEAR;
      }
    }
    yield { rect, whole, changed, wiped: wipe !== undefined };
    shown = now;
  }
}

function tableOf(palette: ReadonlyMap<number, number>): number[] {
  const colors = [...palette.keys()].map(channelsOf).map(([r, g, b]) => (r << 16) | (g << 8) | b);
  const length = Math.max(2, 2 ** Math.ceil(Math.log2(colors.length)));
  return Array.from({ length }, (_, index) => colors[index] ?? 0);
}

/** As many of the colours as one palette holds. Undefined if some frame needs more than its own can. */
async function commonPalette({
  raster,
  signal,
}: EncoderInput): Promise<Map<number, number> | undefined> {
  const common = new Map<number, number>();
  for await (const { whole, changed } of patchesOf(raster, signal)) {
    const fits = (colors: Uint32Array): unknown => indicesOf(colors, new Map());
    if (!indicesOf(changed, common) && !fits(changed) && !fits(whole)) return undefined;
  }
  return common;
}

/** Writes every colour as it is, if the palettes can hold them. Says whether it did. */
export async function encodeExactGif(encoding: EncoderInput, sink: Sink): Promise<boolean> {
  const { raster, timing, signal } = encoding;
  const common = await commonPalette(encoding);
  if (!common) return false;
  // The file counts repeats, not plays.
  const loop = !timing || timing.loop === 1 ? undefined : Math.max(timing.loop - 1, 0);
  const head = Buffer.alloc(OVERHEAD_BYTES);
  const writer = new GifWriter(head, raster.width, raster.height, {
    palette: tableOf(common),
    loop,
  });
  await sink.append(head.subarray(0, writer.getOutputBufferPosition()));

  const compress = ({ rect, wiped }: Patch, colors: Uint32Array, delay: number): Buffer[] => {
    const [grown, own] = [new Map(common), new Map<number, number>()];
    const inCommon = indicesOf(colors, grown);
    const shares = inCommon && grown.size === common.size;
    const indices = shares ? inCommon : indicesOf(colors, own);
    if (!indices) return [];
    const bytes = Buffer.alloc(2 * colors.length + OVERHEAD_BYTES);
    writer.setOutputBuffer(bytes);
    writer.setOutputBufferPosition(0);
    const { x, y, width, height } = rect;
    const pixels = indices.subarray(0, area(rect)) as unknown as number[];
    const length = writer.addFrame(x, y, width, height, pixels, {
      delay: Math.min(Math.round(delay / 10), 0xffff),
      disposal: wiped ? DISPOSAL.wipe : DISPOSAL.keep,
      palette: shares ? undefined : tableOf(own),
      transparent: colors.includes(CLEAR) ? (shares ? common : own).get(CLEAR) : undefined,
    });
    return [Buffer.from(bytes.subarray(0, length))];
  };
  let frame = 0;
  for await (const patch of patchesOf(raster, signal)) {
    const ways = frame === 0 ? [patch.whole] : [patch.whole, patch.changed];
    const delay = timing?.delays[frame++] ?? 0;
    const results = ways.flatMap((colors) => compress(patch, colors, delay));
    await sink.append(results.reduce((best, one) => (one.length < best.length ? one : best)));
  }
  await sink.append(gifEnd(encoding.metadata));
  return true;
}
