import type { Operation } from '@shared/operations/declaring/operation';

interface Example {
  /** The name of a sample picture. */
  readonly input: string;
  readonly values: Readonly<Record<string, string | number | boolean>>;
}

/** An operation that is not listed is shown with its defaults, on the harbour. */
// prettier-ignore
const EXAMPLES: Readonly<Record<string, Partial<Example>>> = {
  resize: { values: { width: 120, height: 120, fit: 'cover' } },
  crop: { values: { x: 12, y: 12, width: 120, height: 110 } },
  pad: { values: { margin: 8, aspect: '1:1', color: 'gold' } },
  trim: { input: 'product.png', values: { margin: 4 } },
  rotate: { values: { angle: 12, canvas: 'keep' } },
  deskew: { input: 'crooked.png' },
  perspective: { values: { 'top-right-x': '85%', 'top-right-y': '20%', 'bottom-right-x': '85%', 'bottom-right-y': '80%' } },
  develop: { input: 'dark.png', values: { exposure: 1.5, highlights: -0.4, shadows: 0.4, vibrance: 0.3 } },
  'color-mixer': { values: { 'blue-hue': -0.7, 'blue-lightness': -0.4, 'red-saturation': -1 } },
  'color-grading': { values: { 'shadows-saturation': 0.7, 'highlights-saturation': 0.6 } },
  'black-and-white': { values: { blue: -0.7, red: 0.5 } },
  denoise: { input: 'noisy.png' },
  grain: { values: { amount: 0.35, size: 10 } },
  'brightness-contrast': { input: 'hazy.png', values: { brightness: -0.1, contrast: 2 } },
  levels: { input: 'hazy.png', values: { black: 0.35, white: 0.8 } },
  curves: { values: { rgb: '0:0/0.35:0.2/0.7:0.8/1:1' } },
  'shadows-highlights': { input: 'dark.png', values: { shadows: 0.9 } },
  'white-balance': { input: 'yellowed.png', values: { neutral: '#ffe0a0' } },
  'hue-saturation': { values: { hue: 70, saturation: 1.2 } },
  'hue-ranges': { values: { 'blues-hue': 60, 'reds-saturation': -1 } },
  'soft-contrast': { input: 'dark.png', values: { brightness: 1, contrast: 0.4 } },
  vibrance: { values: { vibrance: 1, saturation: 0.2 } },
  'color-balance': { values: { 'midtones-red': 0.5, 'shadows-blue': 0.3 } },
  'selective-color': { values: { 'blues-magenta': 1, 'cyans-yellow': 1, method: 'absolute' } },
  'photo-filter': { values: { density: 0.7 } },
  'channel-mixer': { values: { 'red-red': 0, 'red-blue': 1, 'blue-red': 1, 'blue-blue': 0 } },
  monochrome: { values: { blues: -0.5, tinted: true } },
  'gradient-map': { values: { gradient: 'navy/crimson@55%/gold' } },
  lut: { values: { file: 'look.cube' } },
  fill: { input: 'cut-out.png', values: { color: 'gold', area: 'behind' } },
  'color-rotate': { values: { width: 40, height: 40 } },
  blur: { values: { sigma: 3 } },
  'unsharp-mask': { values: { sigma: 2, amount: 1.5 } },
  median: { input: 'dusty.png' },
  pixelate: { values: { size: 8 } },
  lens: { values: { distortion: 0.8, vignetting: 0.3 } },
  vignette: { values: { amount: 0.9 } },
  'drop-shadow': { input: 'cut-out.png', values: { x: 12, sigma: 4, canvas: 'keep' } },
  inset: { values: { source: 'cut-out.png', anchor: 'bottom-right', x: -30, scale: 0.5 } },
  text: { values: { text: 'Harbour', size: '16%', bold: true, outline: 2 } },
  'auto-levels': { input: 'hazy.png' },
  equalize: { input: 'hazy.png' },
  kernel: { values: { file: 'ripple.wgsl' } },
  'remove-background': { input: 'product.png' },
  'cut-out-product': { input: 'product.png', values: { holes: false } },
  'content-aware-fill': { values: { where: 'object(x=68%,y=12%,width=20%,height=32%)' } },
  'project-stack': { input: 'slices.tif', values: { yaw: 35, pitch: 25, spacing: 2, canvas: 'keep' } },
  pattern: { values: { source: 'cut-out.png', scale: 0.25, angle: 20, opacity: 0.8 } },
  combine: { values: { source: 'product.png', mode: 'multiply' } },
};

export function exampleOf({ name }: Operation): Example {
  return { input: 'harbour.png', values: {}, ...EXAMPLES[name] };
}
