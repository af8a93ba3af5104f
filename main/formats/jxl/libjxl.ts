import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type Vips from 'wasm-vips';

/** It is sent to a thread as text, so it can use nothing but its arguments. */
type Task<Job> = (vips: typeof Vips, job: Job) => void;

/** Each takes some of the 1 GiB that the library has. */
const THREADS = 2;

/**
 * libjxl comes as WebAssembly, inside a second libvips. That blocks its thread and never gives memory
 * back, so each picture gets a thread of its own, which can be stopped and leaves nothing running.
 */
async function inThread<Job>(
  task: Task<Job>,
  job: Job,
  signal: AbortSignal | undefined,
): Promise<void> {
  const library = createRequire(import.meta.url).resolve('wasm-vips');
  const code = `
    const { parentPort, workerData: { library, job } } = require('node:worker_threads');
    require(library)({ dynamicLibraries: ['vips-jxl.wasm'], printErr() {} })
      .then((vips) => {
        vips.concurrency(${THREADS});
        (${String(task)})(vips, job);
      })
      .then(() => undefined, (error) => String(error.message))
      .then((failure) => parentPort.postMessage(failure));`;
  const thread = new Worker(code, {
    eval: true,
    execArgv: [],
    workerData: { library, job },
    // Its warnings must not reach the terminal.
    stderr: true,
  });
  try {
    const [failure] = (await once(thread, 'message', { signal })) as [string | undefined];
    if (failure !== undefined) throw new Error(failure);
  } finally {
    await thread.terminate();
  }
}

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
  return inThread(task, compression, signal);
}

/** Writes the first frame's values, upright, as a PNG that says nothing of their colour. */
export function decompress(
  job: { bytes: Uint8Array; to: string },
  signal: AbortSignal | undefined,
): Promise<void> {
  const task: Task<typeof job> = (vips, { bytes, to }) =>
    vips.Image.jxlloadBuffer(bytes).pngsave(to, { compression: 0, keep: 'none' });
  return inThread(task, job, signal);
}
