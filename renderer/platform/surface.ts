import type { Size } from '@shared/base/geometry/rect';

/** Where a canvas's frames are drawn. */
export interface Surface {
  /** The texture for a frame, which must be submitted before the caller yields. */
  target(size: Size): GPUTexture;
  /** Resolves when the frames that were drawn are on the canvas. */
  shown(): Promise<void>;
  destroy(): void;
}

interface SurfaceOptions {
  readonly device: GPUDevice;
  readonly colorSpace: PredefinedColorSpace;
  /** Reads each frame back into a 2D canvas, for where a WebGPU canvas stays blank. */
  readonly copied: boolean;
}

/** WebGPU copies rows in multiples of 256 bytes. */
const ROW_PIXELS = 64;

/** Sizing a canvas clears it, so that waits for the frame that fills it again. */
function fit(canvas: HTMLCanvasElement, { width, height }: Size): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

class CopiedSurface implements Surface {
  #texture: GPUTexture | undefined;
  #drawn = false;
  #copying: Promise<void> | undefined;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly options: SurfaceOptions,
  ) {}

  target({ width, height }: Size): GPUTexture {
    if (this.#texture?.width !== width || this.#texture.height !== height) {
      this.#texture?.destroy();
      this.#texture = this.options.device.createTexture({
        size: [width, height],
        format: 'rgba8unorm',
        usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
      });
    }
    this.#drawn = true;
    this.#copying ??= Promise.resolve().then(() => this.#catchUp());
    return this.#texture;
  }

  async shown(): Promise<void> {
    await this.#copying;
  }

  destroy(): void {
    this.#texture?.destroy();
    this.#texture = undefined;
  }

  /** Of the frames that are drawn during a copy, only the last is shown. */
  async #catchUp(): Promise<void> {
    while (this.#drawn && this.#texture) {
      this.#drawn = false;
      // It fails when the device is lost, and then another surface follows.
      await this.#copy(this.#texture).catch(() => undefined);
    }
    this.#copying = undefined;
  }

  async #copy(texture: GPUTexture): Promise<void> {
    const { device, colorSpace } = this.options;
    const { width, height } = texture;
    const paddedWidth = Math.ceil(width / ROW_PIXELS) * ROW_PIXELS;
    const bytesPerRow = paddedWidth * 4;
    const buffer = device.createBuffer({
      size: bytesPerRow * height,
      usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
    });
    try {
      const encoder = device.createCommandEncoder();
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
      device.queue.submit([encoder.finish()]);
      await buffer.mapAsync(GPUMapMode.READ);
      if (!this.#texture) return;
      // A frame is opaque, so a 2D canvas spoils none of it.
      const pixels = new Uint8ClampedArray(buffer.getMappedRange());
      fit(this.context.canvas, { width, height });
      this.context.putImageData(new ImageData(pixels, paddedWidth, height, { colorSpace }), 0, 0);
    } finally {
      buffer.destroy();
    }
  }
}

export function openSurface(
  canvas: HTMLCanvasElement,
  options: SurfaceOptions,
): Surface | undefined {
  const { device, colorSpace, copied } = options;
  if (copied) {
    const flat = canvas.getContext('2d', { colorSpace });
    return flat ? new CopiedSurface(flat, options) : undefined;
  }
  const context = canvas.getContext('webgpu');
  if (!context) return undefined;
  context.configure({ device, colorSpace, format: navigator.gpu.getPreferredCanvasFormat() });
  return {
    target(size) {
      fit(canvas, size);
      return context.getCurrentTexture();
    },
    shown: () => Promise.resolve(),
    destroy: () => undefined,
  };
}
