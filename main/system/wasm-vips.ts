import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type Vips from 'wasm-vips';

/** It is sent to a thread as text, so it can use nothing but its arguments and Node's globals. */
export type Task<Job> = (vips: typeof Vips, job: Job) => void;

/** Each takes some of the 1 GiB that the library has. */
const THREADS = 2;

/**
 * A second libvips, in WebAssembly, does what sharp's cannot. It blocks its thread and never gives memory
 * back, so each picture gets a thread of its own, which can be stopped and leaves nothing running.
 */
export async function inThread<Job>(
  task: Task<Job>,
  job: Job,
  signal: AbortSignal | undefined,
  modules: readonly string[] = [],
): Promise<void> {
  const library = createRequire(import.meta.url).resolve('wasm-vips');
  const code = `
    const { parentPort, workerData: { library, modules, job } } = require('node:worker_threads');
    require(library)({ dynamicLibraries: modules, printErr() {} })
      .then((vips) => {
        vips.concurrency(${THREADS});
        (${String(task)})(vips, job);
      })
      .then(() => undefined, (error) => String(error.message))
      .then((failure) => parentPort.postMessage(failure));`;
  const thread = new Worker(code, {
    eval: true,
    execArgv: [],
    workerData: { library, modules, job },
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
