import { inThread, type Task } from '../../system/wasm-vips';

const LIBJXL = ['vips-jxl.wasm'];

interface Compression {
  /** RGBA in libvips' own format, with its profile. */
  readonly from: string;
  readonly to: string;
  readonly channels: 1 | 2 | 3 | 4;
  readonly quality: number;
  readonly lossless: boolean;
}

export function compress(compression: Compression, signal: AbortSignal | undefined): Promise<void> {
  const task: Task<Compression> = (vips, { from, to, channels, quality, lossless }) => {
    // Below the default of 7, which is too slow for batches of photographs.
    const effort = 3;
    const all = vips.Image.vipsload(from);
    const first = channels === 4 ? all : all.extractBand(0, { n: channels === 3 ? 3 : 1 });
    const image = channels === 2 ? first.bandjoin(all.extractBand(3)) : first;
    const [grey, rgb] = all.format === 'ushort' ? ['grey16', 'rgb16'] : ['b-w', 'srgb'];
    image
      .copy({ interpretation: channels < 3 ? grey : rgb })
      .jxlsave(to, { effort, keep: 'icc', ...(lossless ? { lossless } : { Q: quality }) });
  };
  return inThread(task, compression, signal, LIBJXL);
}

/** Writes the first frame's values, upright, as a PNG that says nothing of their colour. */
export function decompress(
  job: { bytes: Uint8Array; to: string },
  signal: AbortSignal | undefined,
): Promise<void> {
  const task: Task<typeof job> = (vips, { bytes, to }) =>
    vips.Image.jxlloadBuffer(bytes).pngsave(to, { compression: 0, keep: 'none' });
  return inThread(task, job, signal, LIBJXL);
}
