import type { Layer as PsdLayer, LayerTextData, Psd } from 'ag-psd';
import { SRGB, type ColorModel } from '@shared/pixels/color/color-space';
import { readIccProfile } from '@shared/pixels/color/icc-read';
import { writeIccProfile } from '@shared/pixels/color/icc-write';
import { withTransfer } from '@shared/pixels/color/named-spaces';
import { layerDefaults } from '@shared/document/create';
import { rebasedStyling } from '@shared/document/effects/styling';
import type { Layer } from '@shared/document/layer';
import type { LayerBase } from '@shared/document/layer-base';
import { createStep } from '@shared/document/step-edits';
import { clamp, fromEdges, rectOf, sizeOf, type Rect } from '@shared/base/geometry/rect';
import type { Pixels } from '@shared/pixels/pixels';
import { planColor } from '../common/rasters/color-plan';
import { withInputFile } from '../common/bytes/input-file';
import { exifForLayer, metadataFromPsd } from './read-metadata';
import type { OutputMetadata } from '../common/codec/output-metadata';
import { layerName, type Findings, type Importing } from '../common/layers/importing';
import { losslessFile } from './lossless-file';
import { fromPsdAdjustment } from './adjustments';
import { asArtboard } from './artboards';
import { fromPsdBlend } from './blend-modes';
import { blendsByForeignChannels, readNesting } from './blending';
import { noteFileLosses, noteLayerLosses } from './features';
import { fromPsdFill, isPlainFill, isPlainPattern } from './fills';
import { readStyling, type EffectSetting } from './read-effects';
import { readMask } from './read-masks';
import { readShape } from './read-shapes';
import { readText } from './read-text';
import { CONVERTED_MODES, fromDuotone, fromLab, MODE, recolor } from './color-modes';
import { modeOf, parsePsd } from './parse';
import { patternLayer, patternReader } from './patterns';
import { Keeper } from './remnants/keeping';
import { knockoutDepths } from './remnants/knockouts';
import { layersHoldLocation } from './remnants/location';
import { inksOf, layerPixels, mergedPixels } from './stored-pixels';

const MODELS: Readonly<Record<number, ColorModel>> = {
  [MODE.grey]: 'grey',
  [MODE.duotone]: 'grey',
  [MODE.cmyk]: 'cmyk',
  [MODE.lab]: 'lab',
};

type Edges = Pick<PsdLayer, 'left' | 'top' | 'right' | 'bottom'>;

function boundsOf({ left = 0, top = 0, right = 0, bottom = 0 }: Edges): Rect | undefined {
  return right > left && bottom > top ? fromEdges(left, top, right, bottom) : undefined;
}

/** A profile for the values as the library gives them, which is always as RGB. */
function profileOf({ colorMode, imageResources }: Psd): Uint8Array | undefined {
  const icc = colorMode === MODE.cmyk ? undefined : imageResources?.iccProfile;
  const profile = icc && readIccProfile(icc);
  if (!profile?.greyCurve) return icc;
  // Photoshop blends greys as they are stored, so their curve is kept and not converted.
  return writeIccProfile(withTransfer(SRGB, profile.greyCurve, profile.description));
}

class LayerReader {
  constructor(
    private readonly importing: Importing,
    private readonly canvas: Rect,
    private metadata: OutputMetadata,
    private readonly decode: (layer: PsdLayer) => Promise<Pixels>,
    private readonly setting: EffectSetting,
    private readonly keeper: Keeper | undefined,
  ) {}

  async layers(given: readonly PsdLayer[], nesting: number = 0): Promise<Layer[]> {
    const layers: Layer[] = [];
    for (const layer of given) layers.push(await this.#layer(layer, nesting));
    return layers;
  }

  async picture(
    base: LayerBase,
    { x, y, ...size }: Rect,
    decode: () => Promise<Pixels>,
  ): Promise<Layer> {
    const { metadata } = this;
    // The rest can be long, and only the first picture's is used.
    this.metadata = { icc: metadata.icc, resolution: metadata.resolution };
    const encode = async (): Promise<Uint8Array> => losslessFile(await decode(), metadata);
    const source = await this.importing.addPicture(base.name, size, encode);
    return { ...base, offset: { x, y }, kind: 'image', source };
  }

  async #layer(given: PsdLayer, nesting: number): Promise<Layer> {
    const { losses } = this.importing;
    this.importing.countLayer(nesting);
    const name = layerName(given.name);
    const { styling, whole } = await readStyling(given, boundsOf(given), this.setting);
    if (!whole) losses.add('Effects lost their textures or noise gradients', name);
    noteLayerLosses(given, name, losses);
    if (blendsByForeignChannels(given, this.setting.model))
      losses.add('Blending options for single channels were left out', name);
    const base = {
      ...layerDefaults(name),
      visible: !given.hidden,
      locked: given.protected?.all === true,
      clipped: given.clipping === true,
      blend: fromPsdBlend(given.blendMode),
      opacity: clamp(given.opacity ?? 1, 0, 1),
      ...(styling && { styling }),
    };
    const content = await this.#content(given, base, nesting);
    const layer = styling
      ? { ...content, styling: rebasedStyling(styling, base.offset, content.offset) }
      : content;
    const mask = await readMask(given, layer, this.importing);
    const masked = mask ? { ...layer, mask } : layer;
    const remnant = await this.keeper?.layer(given, masked, whole);
    return remnant ? { ...masked, remnant } : masked;
  }

  async #content(given: PsdLayer, base: LayerBase, nesting: number): Promise<Layer> {
    const { children, adjustment, artboard } = given;
    const { losses } = this.importing;
    if (children) {
      const passThrough = given.blendMode === 'pass through';
      const layers = await this.layers(children, nesting + 1);
      const group = { ...base, kind: 'group', passThrough, layers } as const;
      if (!artboard) return group;
      this.importing.countLayer(nesting + 1);
      return asArtboard(group, artboard, this.setting);
    }
    if (adjustment) {
      const own = await fromPsdAdjustment(adjustment, {
        ...this.setting,
        addFile: (name, bytes) => this.importing.addFile(name, bytes),
      });
      if (!own) losses.add('Adjustments that Lozenge lacks were left empty', base.name);
      else if (!own.exact) losses.add('These adjustments may look a little different', base.name);
      return { ...base, kind: 'adjustment', steps: own?.edits.map(createStep) ?? [] };
    }
    const shape = await readShape(given, base, this.setting);
    if (shape) return shape;
    const { vectorFill, mask } = given;
    const fill = vectorFill && isPlainFill(given) && (await fromPsdFill(vectorFill, this.setting));
    if (fill) {
      // A gradient that is aligned with its layer spans what the mask lets through.
      const aligned = 'align' in vectorFill ? vectorFill.align : true;
      const { x, y, ...size } =
        (aligned && mask?.defaultColor === 0 && boundsOf(mask)) || this.canvas;
      return { ...base, kind: 'fill', offset: { x, y }, size, fill };
    }
    const bounds = boundsOf(given);
    const text = given.text && (await this.#text(given, given.text, base, bounds));
    if (text) return text;
    const pattern =
      vectorFill?.type === 'pattern' &&
      (!bounds || isPlainPattern(given)) &&
      (await this.setting.pattern(vectorFill, given));
    if (pattern) return patternLayer(base, pattern, this.canvas);
    if (bounds) return this.picture(base, bounds, () => this.decode(given));
    if (given.vectorFill) losses.add('Fills that were saved without pixels are empty', base.name);
    return { ...base, kind: 'blank', size: sizeOf(this.canvas), color: 'transparent' };
  }

  #text(
    given: PsdLayer,
    text: LayerTextData,
    base: LayerBase,
    bounds: Rect | undefined,
  ): Promise<Layer | undefined> {
    const { importing } = this;
    const encode = async (): Promise<Uint8Array> =>
      losslessFile(await this.decode(given), { icc: this.metadata.icc });
    const picture = bounds && {
      ...bounds,
      store: () => importing.addPicture(base.name, bounds, encode),
    };
    return readText(text, base, { palette: this.setting, losses: importing.losses, picture });
  }
}

export function readPsd(path: string, importing: Importing): Promise<Findings> {
  return withInputFile(path, 0, async (source) => {
    const { psd, sections } = parsePsd(source);
    const mode = modeOf(sections.header);
    const { width, height, bitsPerChannel = 8, children = [], imageResources = {} } = psd;
    const depth = bitsPerChannel === 32 ? 'f32' : bitsPerChannel === 16 ? 'u16' : 'u8';
    const toSrgb =
      mode === MODE.lab
        ? fromLab(bitsPerChannel)
        : mode === MODE.duotone
          ? fromDuotone(sections.resources)
          : undefined;
    const icc = toSrgb ? undefined : profileOf(psd);
    const color = planColor({ colorModel: 'rgb', format: depth, icc });
    importing.losses.include(color.notices);
    const colorModel = MODELS[mode] ?? 'rgb';
    const inks = colorModel === 'cmyk' ? inksOf(psd) : undefined;
    const converted = CONVERTED_MODES[mode];
    if (converted && children.length > 1) {
      importing.losses.add(
        `${converted} layers became RGB, so colours may differ where they blend`,
      );
    }
    if (mode === MODE.duotone && !toSrgb) {
      const message = 'It does not say how its duotone inks look, so it is shown in grey.';
      importing.losses.include([{ code: 'color-changed', message }]);
    }
    noteFileLosses(psd, importing.losses);

    const { horizontalResolution: x = 0, verticalResolution: y = 0 } =
      imageResources.resolutionInfo ?? {};
    const resolution = x > 0 && y > 0 ? { x, y } : undefined;
    const metadata = metadataFromPsd(imageResources);
    const { xmp, iptc } = metadata;
    const carried = { icc, resolution, xmp, iptc, exif: exifForLayer(metadata.exif) };
    const { globalAngle, globalAltitude } = imageResources;
    const setting = {
      ...{ space: color.space, inks, canvas: rectOf(psd), globalAngle, globalAltitude },
      model: colorModel,
      pattern: patternReader(psd, importing, icc),
      nesting: readNesting(psd, knockoutDepths(sections)),
    };
    const decode = async (layer: PsdLayer): Promise<Pixels> =>
      recolor(await layerPixels(layer, inks), toSrgb);
    const keeper = Keeper.of(importing, psd, sections, { depth, space: color.space });
    const reader = (): LayerReader =>
      new LayerReader(importing, rectOf(psd), carried, decode, setting, keeper);
    const readMerged = (): Promise<Layer> =>
      reader().picture(layerDefaults('Background'), rectOf(psd), async () =>
        recolor(await mergedPixels(psd, mode, inks), toSrgb),
      );
    // A file with no layers has only its merged picture.
    const layers = children.length > 0 ? await reader().layers(children) : [await readMerged()];
    // Without "Maximize Compatibility" it is a placeholder, and other programs may leave it blank.
    const isTrue = children.length > 0 && imageResources.versionInfo?.hasRealMergedData === true;
    const { space, profileName } = color;
    const profile = inks?.name ?? profileName;
    const found = {
      width,
      height,
      depth,
      space,
      layers,
      colorModel,
      profile,
      resolution,
      metadata,
    } as const;
    return {
      ...found,
      remnant: await keeper?.file(),
      readMerged: isTrue ? readMerged : undefined,
      embedsLocation: (clean) => layersHoldLocation(sections, clean),
    };
  });
}
