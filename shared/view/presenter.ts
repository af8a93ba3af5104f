import code from '@shaders/view/present.wgsl?raw';
import type { Vector3 } from '../base/geometry/matrix';
import { contains, fromEdges, intersect, rectOf, type Rect } from '../base/geometry/rect';
import type { Camera } from './camera';
import type { Patch } from './patch';

/** Colours are encoded, 0 to 1. */
export interface ViewStyle {
  readonly surround: Vector3;
  readonly checkerLight: Vector3;
  readonly checkerDark: Vector3;
  /** In device pixels. */
  readonly checkerSide: number;
}

export const DEFAULT_STYLE: ViewStyle = {
  surround: [0.12, 0.12, 0.13],
  checkerLight: [1, 1, 1],
  checkerDark: [0.8, 0.8, 0.8],
  checkerSide: 8,
};

interface Scene {
  /** From the back. */
  readonly patches: readonly Patch[];
  readonly camera: Camera;
  readonly style: ViewStyle;
  /** Trades the filter's quality for speed. */
  readonly hurried: boolean;
}

interface Filter {
  readonly samples: 0 | 1 | 4;
  readonly spread: number;
}

const UNIFORM_BYTES = 64;
/** From here up, one more screen pixel for some of the picture's pixels does not show. */
const NEAREST_FROM_ZOOM = 4;

function chooseFilter({ level }: Patch, { camera: { zoom }, hurried }: Scene): Filter {
  const texelsPerPixel = 1 / (zoom * 2 ** level);
  const wholeZoom = level === 0 && (Number.isInteger(zoom) || zoom >= NEAREST_FROM_ZOOM);
  if (wholeZoom || texelsPerPixel === 1) return { samples: 0, spread: 0 };
  if (texelsPerPixel < 1) return { samples: 1, spread: level === 0 ? texelsPerPixel : 1 };
  if (hurried) return { samples: 1, spread: 1 };
  // Half a texel cancels one-pixel patterns. Reduced levels have lost them already, and stay sharper.
  return { samples: 4, spread: level === 0 ? 0.5 : Math.min(0.5, texelsPerPixel / 4 + 0.1) };
}

function screenRect({ rect, level, picture }: Patch, { zoom, x, y }: Camera): Rect {
  const edge = (texel: number, side: number): number => Math.min(texel * 2 ** level, side) * zoom;
  const left = Math.round(x + edge(rect.x, picture.width));
  const top = Math.round(y + edge(rect.y, picture.height));
  return fromEdges(
    left,
    top,
    Math.max(left + 1, Math.round(x + edge(rect.x + rect.width, picture.width))),
    Math.max(top + 1, Math.round(y + edge(rect.y + rect.height, picture.height))),
  );
}

const pipelines = new WeakMap<GPUDevice, Map<string, GPURenderPipeline>>();

export function presentingPipeline(
  device: GPUDevice,
  format: GPUTextureFormat,
  samples: Filter['samples'],
  opaque: boolean,
): GPURenderPipeline {
  const made = pipelines.get(device) ?? new Map<string, GPURenderPipeline>();
  const key = `${format} ${samples} ${opaque}`;
  const known = made.get(key);
  if (known) return known;
  const module = device.createShaderModule({ code });
  const constants = { SAMPLES: samples, OPAQUE: Number(opaque) };
  const pipeline = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module },
    fragment: { module, constants, targets: [{ format }] },
  });
  pipelines.set(device, made.set(key, pipeline));
  return pipeline;
}

/** Draws patches to the screen. It never waits for the engine, so panning and zooming keep up. */
export class Presenter {
  readonly #device: GPUDevice;
  readonly #sampler: GPUSampler;
  readonly #uniforms: GPUBuffer[] = [];

  constructor(device: GPUDevice) {
    this.#device = device;
    this.#sampler = device.createSampler({ minFilter: 'linear', magFilter: 'linear' });
  }

  draw(target: GPUTexture, given: Scene): void {
    // On whole pixels, so that 100% shows the picture's own values.
    const camera = {
      ...given.camera,
      x: Math.round(given.camera.x),
      y: Math.round(given.camera.y),
    };
    const scene = { ...given, camera };
    const encoder = this.#device.createCommandEncoder();
    const clearValue = [...scene.style.surround, 1];
    const renderPass = encoder.beginRenderPass({
      colorAttachments: [
        { view: target.createView(), loadOp: 'clear', storeOp: 'store', clearValue },
      ],
    });
    const areas = scene.patches.map((patch) =>
      intersect(screenRect(patch, camera), rectOf(target)),
    );
    scene.patches.forEach((patch, index) => {
      const shown = areas[index];
      if (!shown || areas.slice(index + 1).some((front) => front && contains(front, shown))) return;
      const filter = chooseFilter(patch, scene);
      const pipeline = presentingPipeline(
        this.#device,
        target.format,
        filter.samples,
        patch.opaque,
      );
      const resources = [
        { buffer: this.#writeUniforms(index, patch, scene, filter) },
        patch.texture.createView({
          format: filter.samples === 0 ? 'rgba8unorm' : 'rgba8unorm-srgb',
        }),
        this.#sampler,
      ];
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      renderPass.setPipeline(pipeline);
      renderPass.setBindGroup(
        0,
        this.#device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
      );
      renderPass.setScissorRect(shown.x, shown.y, shown.width, shown.height);
      renderPass.draw(3);
    });
    renderPass.end();
    this.#device.queue.submit([encoder.finish()]);
  }

  destroy(): void {
    // A patch that was never in view leaves a hole, which forEach skips.
    this.#uniforms.forEach((buffer) => buffer.destroy());
  }

  #writeUniforms(
    index: number,
    { level, rect }: Patch,
    { camera, style }: Scene,
    filter: Filter,
  ): GPUBuffer {
    const buffer = (this.#uniforms[index] ??= this.#device.createBuffer({
      size: UNIFORM_BYTES,
      usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
    }));
    const scale = 1 / (camera.zoom * 2 ** level);
    const values = [
      [-camera.x * scale - rect.x, -camera.y * scale - rect.y, scale, filter.spread],
      [camera.x, camera.y, style.checkerSide, 0],
      [...style.checkerLight, 0],
      [...style.checkerDark, 0],
    ];
    this.#device.queue.writeBuffer(buffer, 0, Float32Array.from(values.flat()));
    return buffer;
  }
}
