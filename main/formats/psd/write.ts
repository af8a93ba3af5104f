import { FORMATS } from '@shared/files/formats/table';
import { writeFile } from 'node:fs/promises';
import { writePsdUint8Array } from 'ag-psd';
import type { ImageResources, Layer as PsdLayer, PixelData } from 'ag-psd';
import { cannot } from '@shared/base/errors';
import { area, sameRect, type Size } from '@shared/base/geometry/rect';
import { patternsOf } from '@shared/document/effects/styling';
import { BITS_PER_SAMPLE, BYTES_PER_PIXEL } from '@shared/pixels/pixels';
import { clearHidden } from '@shared/imaging/passes/clear-hidden';
import type { Plan } from '@shared/imaging/plans/plan';
import { bufferOf } from '../common/bytes/byte-source';
import { writeExif } from '../common/metadata/exif';
import type { Outgoing } from '../common/layers/outgoing';
import type { Writing } from '../common/layers/writing';
import { toPsdBlend } from './blend-modes';
import { toPsdFill } from './fills';
import { sectionsOf } from './parse';
import { writePatterns } from './patterns';
import { setKnockoutDepths } from './remnants/knockouts';
import { writeStyling } from './write-effects';
import { toPsdShape, withPathMask } from './write-shapes';
import { toPsdText } from './write-text';

const MAX_PSD_SIDE = FORMATS.psd.maxSide;
/** The format's lengths stop at 2 GB, and the whole file is made in memory. */
const MAX_UNPACKED_BYTES = 2e9;

function sizesOf(layers: readonly Outgoing[]): Size[] {
  return layers.flatMap(({ pixels, mask, layers = [] }) =>
    [pixels ?? [], mask?.plan ?? [], sizesOf(layers)].flat(),
  );
}

/** In the order of their records. */
function allOf(layers: readonly Outgoing[]): Outgoing[] {
  return layers.flatMap((layer) => [...allOf(layer.layers ?? []), layer]);
}

function checkFits({ path, merged, layers }: Writing): void {
  const sizes = [merged, ...sizesOf(layers)];
  const bytes =
    sizes.reduce((sum, size) => sum + area(size), 0) * BYTES_PER_PIXEL[merged.at(0).depth];
  if (
    bytes <= MAX_UNPACKED_BYTES &&
    sizes.every(({ width, height }) => Math.max(width, height) <= MAX_PSD_SIDE)
  )
    return;
  throw cannot(
    'write',
    path,
    'too-large',
    `a Photoshop file holds at most ${MAX_PSD_SIDE} pixels a side and 2 GB of layers`,
    { nextStep: 'OpenRaster holds more.' },
  );
}

async function placed(
  plan: Plan,
  { engine, merged, signal }: Writing,
): Promise<{ left: number; top: number; imageData: PixelData }> {
  const imageData = await engine.read(clearHidden(plan.at(0)), { signal });
  return { left: plan.x - merged.x, top: plan.y - merged.y, imageData };
}

async function maskOf({ mask }: Outgoing, writing: Writing): Promise<PsdLayer> {
  if (!mask) return {};
  const picture = await placed(mask.plan, writing);
  // Beyond its rectangle the mask goes on as it is in its corner.
  const defaultColor = picture.imageData.data[0] ? 255 : 0;
  const density = mask.density < 1 && { userMaskDensity: mask.density };
  const feather = mask.feather ? { userMaskFeather: mask.feather } : {};
  const drawn = { ...picture, defaultColor, disabled: !mask.enabled };
  if (mask.path) return withPathMask(drawn, mask.path, writing.merged);
  return { mask: { ...drawn, ...density, ...feather } };
}

async function layersOf(layers: readonly Outgoing[], writing: Writing): Promise<PsdLayer[]> {
  const written: PsdLayer[] = [];
  for (const layer of layers) {
    const { name, opacity, pixels, adjustment, styling, fill } = layer;
    const { space } = writing.merged.at(0);
    written.push({
      name,
      opacity,
      hidden: !layer.visible,
      clipping: layer.clipped,
      blendMode: layer.passThrough ? 'pass through' : toPsdBlend(layer.blend),
      ...(layer.locked && { protected: { all: true } }),
      ...(pixels && (await placed(pixels, writing))),
      ...(layer.layers && { children: await layersOf(layer.layers, writing) }),
      ...(adjustment && { adjustment }),
      ...(fill && { vectorFill: toPsdFill(fill, space, 'canvas') }),
      ...(layer.shape && toPsdShape(layer.shape, writing.merged, space)),
      ...(layer.text && { text: await toPsdText(layer.text, writing.merged, space) }),
      ...(styling && writeStyling(styling, space, writing.merged)),
      ...(await maskOf(layer, writing)),
    });
    if (pixels) writing.onPicture();
  }
  return written;
}

function resourcesOf({ metadata: { icc, exif, xmp, iptc, resolution } }: Writing): ImageResources {
  return {
    ...(icc && { iccProfile: icc }),
    ...(exif && { exifData: writeExif(exif) }),
    ...(xmp && { xmpMetadata: xmp }),
    ...(iptc && { iptcData: iptc }),
    ...(resolution && {
      resolutionInfo: {
        horizontalResolution: resolution.x,
        horizontalResolutionUnit: 'PPI',
        widthUnit: 'Inches',
        verticalResolution: resolution.y,
        verticalResolutionUnit: 'PPI',
        heightUnit: 'Inches',
      },
    }),
  };
}

/** Only Photoshop's Background stops a knockout. It has no alpha, opacity or position. */
function needsBackground({ layers, merged, losses }: Writing): boolean {
  const sparing = allOf(layers).filter(({ styling }) => styling?.sparesLowest);
  const [{ pixels, opacity, blend, styling, mask, fill } = {}] = layers;
  const fills = pixels !== undefined && sameRect(pixels, merged) && pixels.at(0).opaque;
  if (fills && opacity === 1 && blend === 'normal' && !styling && !mask && !fill)
    return sparing.length > 0;
  for (const { name } of sparing)
    losses.add(
      'The lowest layer cannot be a Background, so it does not stop these knockouts',
      name,
    );
  return false;
}

export async function writePsd(file: string, writing: Writing): Promise<void> {
  const { merged } = writing;
  checkFits(writing);
  const children = await layersOf(writing.layers, writing);
  const { imageData } = await placed(merged, writing);
  writing.onPicture();
  const { width, height } = merged;
  const bitsPerChannel = BITS_PER_SAMPLE[merged.at(0).depth];
  const all = allOf(writing.layers);
  const psd = {
    width,
    height,
    bitsPerChannel,
    children,
    imageData,
    patterns: await writePatterns(all.flatMap(patternsOf), writing),
    imageResources: resourcesOf(writing),
  };
  const noBackground = !needsBackground(writing);
  const bytes = bufferOf(writePsdUint8Array(psd, { noBackground }));
  const knockouts = all.flatMap(({ styling }) => styling?.knockout ?? []);
  setKnockoutDepths(
    sectionsOf(bytes),
    knockouts.map((kind) => kind === 'deep'),
  );
  await writeFile(file, (await writing.restorer?.restore(bytes, writing.layers)) ?? bytes);
}
