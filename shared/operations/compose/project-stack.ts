import sourceOverCode from '@shaders/lib/source-over.wgsl?raw';
import code from '@shaders/volumes/march.wgsl?raw';
import { colorInSpace } from '../../pixels/color/css-color';
import { pass } from '../../engine/picture';
import { area, rectOf, sizeOf, type Rect } from '../../base/geometry/rect';
import { BYTES_PER_PIXEL } from '../../pixels/pixels';
import { gradientKernel } from '../../imaging/passes/gradient';
import { castRays, outline, physicalSize } from '../../imaging/volumes/camera';
import { gatherSlices } from '../../imaging/volumes/gather-slices';
import { smoothVolume, voxelKernel, type Volume } from '../../imaging/volumes/volume';
import { defineOperation } from '../declaring/operation';

/** In the order that the shader numbers them. */
const MODES = ['volume', 'max', 'mean'] as const;
const ANGLE = { type: 'number', default: 0, min: -3600, max: 3600, unit: '°' } as const;
const IN_VOLUME_MODE = { mode: ['volume'] };

export const projectStack = defineOperation({
  name: 'project-stack',
  title: 'Project Stack',
  group: 'Compose',
  summary: 'Makes one picture from all the pages or slices of a stack, seen from any side.',
  keywords: 'volume 3d mip slices frames average',
  parameters: {
    mode: {
      type: 'choice',
      label: 'Mode',
      description:
        'Volume draws the stack as a glowing cloud; max and mean take the highest or the average value along each ray.',
      choices: MODES,
      default: 'volume',
    },
    yaw: {
      ...ANGLE,
      label: 'Turn',
      description: 'Moves the viewer round to the right.',
      slider: [-180, 180],
    },
    pitch: {
      ...ANGLE,
      label: 'Tilt',
      description: 'Moves the viewer up over the top.',
      slider: [-90, 90],
    },
    spacing: {
      type: 'number',
      label: 'Slice spacing',
      description: 'The distance from one slice to the next, in widths of a pixel.',
      default: 1,
      min: 0.05,
      max: 1000,
      slider: [0.25, 10],
      unit: '×',
    },
    smooth: {
      type: 'number',
      label: 'Smoothing',
      description: 'The sigma of a Gaussian blur in all three directions.',
      default: 0,
      min: 0,
      max: 10,
      slider: [0, 4],
      unit: 'px',
    },
    gradient: {
      type: 'gradient',
      label: 'Colours',
      description: 'The colour and opacity of each value, from the stack’s lowest to its highest.',
      default: '#00000000@8%/#b4321e40@30%/#ffc87890@60%/#ffffff',
      when: IN_VOLUME_MODE,
    },
    density: {
      type: 'number',
      label: 'Density',
      description: 'How quickly the stack hides what is behind it.',
      default: 12,
      min: 0,
      max: 10_000,
      slider: [0, 100],
      when: IN_VOLUME_MODE,
    },
    stretch: {
      type: 'boolean',
      label: 'Stretch',
      description: 'Shows the stack’s lowest value as black and its highest as white.',
      default: false,
      when: { mode: ['max', 'mean'] },
    },
    offset: {
      type: 'number',
      label: 'Black point',
      description: 'Taken from each value, on a scale of 0 to 1. Raise it to hide faint matter.',
      default: 0,
      min: -1,
      max: 1,
    },
    scale: {
      type: 'number',
      label: 'Gain',
      description: 'Multiplies each value after the offset.',
      default: 1,
      min: 0,
      max: 1000,
      slider: [0, 8],
      unit: '×',
    },
    brightness: {
      type: 'number',
      label: 'Brightness',
      description: 'Multiplies the finished colours.',
      default: 1,
      min: 0,
      max: 1000,
      slider: [0, 4],
      unit: '×',
    },
    background: {
      type: 'color',
      label: 'Background',
      description: 'What shows round the stack and through it.',
      default: 'black',
    },
    canvas: {
      type: 'choice',
      label: 'Canvas',
      description:
        'Fit just holds this view, keep is the size of a slice, and sphere holds every view, as an animation needs.',
      choices: ['fit', 'keep', 'sphere'],
      default: 'fit',
    },
  },

  joinsSlices: true,
  analysisReads: [],
  analyse(input, _values, { engine, slices, signal }): Promise<Volume> {
    return gatherSlices(engine, slices, input, signal);
  },
  analysisBytes: ({ planes }) => area(planes) * BYTES_PER_PIXEL[planes.format],

  bounds(input, values, { extent }) {
    if (values.canvas === 'keep') return sizeOf(input);
    if (values.canvas === 'fit') return outline(extent, values);
    const diameter = Math.ceil(Math.hypot(...physicalSize(extent, values)));
    return { width: diameter, height: diameter };
  },

  passes({ depth, space }, values, { analysis, size, level, full }) {
    const { mode, smooth, spacing, brightness } = values;
    const volume = smoothVolume(analysis, [smooth, smooth, smooth / spacing]);
    const rays = castRays(volume.extent, values, full.output, 2 ** level);
    const [lowest, highest] = volume.range;
    const stretched = (mode === 'volume' || values.stretch) && highest > lowest;
    const [low, span] = stretched ? [lowest, highest - lowest] : [0, 1];
    const params = {
      ...rays.params,
      offset: low + values.offset * span,
      scale: values.scale / span,
      // Density is counted over the shortest side, so the look does not change with resolution.
      absorption: (values.density * rays.stride) / Math.min(...physicalSize(volume.extent, values)),
      brightness,
      background: colorInSpace(values.background, space),
    };
    const needs = (): Rect[] => [rectOf(volume.planes)];
    return pass({
      kernel: [
        { code, params, constants: { MODE: MODES.indexOf(mode) } },
        voxelKernel(volume),
        gradientKernel(values.gradient, space),
        { code: sourceOverCode },
      ],
      inputs: { planes: { picture: volume.planes, needs, taps: 4 * rays.samples } },
      size,
      depth,
      result: 'computed',
      opaque: values.background[3] === 1,
    });
  },
});
