import { UsageError } from '../base/errors';
import { suggestion } from '../base/strings/nearest-name';
import { autoLevels } from './color/auto-levels';
import { brightnessContrast } from './color/brightness-contrast';
import { channelMixer } from './color/channel-mixer';
import { colorBalance } from './color/color-balance';
import { colorRotate } from './color/color-rotate';
import { exposure } from './color/exposure';
import { curves } from './color/curves';
import { equalize } from './color/equalize';
import { fill } from './color/fill';
import { gradientMap } from './color/gradient-map';
import { grayscale } from './color/grayscale';
import { hueRanges } from './color/hue-ranges';
import { hueSaturation } from './color/hue-saturation';
import { invert } from './color/invert';
import { levels } from './color/levels';
import { lut } from './color/lut';
import { monochrome } from './color/monochrome';
import { photoFilter } from './color/photo-filter';
import { posterize } from './color/posterize';
import { raw } from './color/raw';
import { selectiveColor } from './color/selective-color';
import { shadowsHighlights } from './color/shadows-highlights';
import { softContrast } from './color/soft-contrast';
import { threshold } from './color/threshold';
import { toneMap } from './color/tone-map';
import { vibrance } from './color/vibrance';
import { whiteBalance } from './color/white-balance';
import { combine } from './compose/combine';
import { contentAwareFill } from './compose/content-aware-fill';
import { cutOutProduct } from './compose/cut-out-product';
import { inset } from './compose/inset';
import { pattern } from './compose/pattern';
import { projectStack } from './compose/project-stack';
import { removeBackground } from './compose/remove-background';
import { text } from './compose/text';
import { kernel } from './custom/kernel';
import { blackAndWhite } from './develop/black-and-white';
import { colorGrading } from './develop/color-grading';
import { colorMixer } from './develop/color-mixer';
import { develop } from './develop/develop';
import { grain } from './develop/grain';
import { blur } from './filters/blur';
import { denoise } from './filters/denoise/denoise';
import { dropShadow } from './filters/drop-shadow';
import { lens } from './filters/lens';
import { median } from './filters/median';
import { pixelate } from './filters/pixelate';
import { unsharpMask } from './filters/unsharp-mask';
import { vignette } from './filters/vignette';
import { crop } from './geometry/crop';
import { deskew } from './geometry/deskew';
import { flip } from './geometry/flip';
import { pad } from './geometry/pad';
import { perspective } from './geometry/perspective';
import { resize } from './geometry/resize';
import { rotate } from './geometry/rotate';
import { shrink } from './geometry/shrink';
import { trim } from './geometry/trim';
import type { Edit, Operation } from './declaring/operation';

/** In the order of menus and help. */
export const OPERATIONS: readonly Operation[] = [
  // Geometry
  resize,
  shrink,
  crop,
  pad,
  trim,
  flip,
  rotate,
  deskew,
  perspective,
  // Colour
  raw,
  develop,
  colorMixer,
  colorGrading,
  blackAndWhite,
  brightnessContrast,
  softContrast,
  levels,
  autoLevels,
  equalize,
  curves,
  shadowsHighlights,
  whiteBalance,
  hueSaturation,
  hueRanges,
  vibrance,
  colorBalance,
  selectiveColor,
  photoFilter,
  channelMixer,
  monochrome,
  grayscale,
  invert,
  posterize,
  threshold,
  gradientMap,
  lut,
  fill,
  exposure,
  toneMap,
  colorRotate,
  // Filters
  blur,
  unsharpMask,
  denoise,
  median,
  pixelate,
  lens,
  vignette,
  grain,
  dropShadow,
  kernel,
  // Compose
  inset,
  text,
  combine,
  pattern,
  removeBackground,
  cutOutProduct,
  contentAwareFill,
  projectStack,
];

export function operationNamed(name: string): Operation {
  const operation = OPERATIONS.find((candidate) => candidate.name === name);
  if (operation) return operation;
  const names = OPERATIONS.map((candidate) => candidate.name);
  throw new UsageError(`There is no operation "${name}".${suggestion(name, names)}`);
}

/** Whether the edits make one picture of all the frames of their source. */
export function anyJoinsSlices(edits: readonly Edit[]): boolean {
  return edits.some(({ op }) => operationNamed(op).joinsSlices);
}
