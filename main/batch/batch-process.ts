// The entry of a render process.
import { problemOf } from '@shared/base/errors';
import { RENDER_EVENTS, RENDER_REQUESTS, type RenderRequests } from '@shared/protocol/render';
import type { Call, Handlers } from '@shared/protocol/responder';
import { loadSharp } from '../system/vips';
import { openGpu } from '../system/gpu/open-gpu';
import { pollPatiently } from '../system/gpu/polling';
import { aboutFile } from '../jobs/about-file';
import { Converter } from '../jobs/converter';
import { gpuHang } from '../system/gpu/gpu-watchdog';
import { connectToParent } from '../system/processes/connection';
import { renderHandlers } from './render-handlers';

type Handler = (task: { input: string }, call: Call<unknown>) => Promise<unknown>;

/** An ordinary exit would wait for the codecs' threads. */
function die(): void {
  process.kill(process.pid, 'SIGKILL');
}

// Ctrl+C reaches the whole process group, and what happens next is for the parent to decide.
process.on('SIGINT', () => undefined);

// A failure is met again, and reported, by the first request that needs it.
loadSharp().catch(() => undefined);

pollPatiently();
const gpu = openGpu();
const opening = Converter.open({ sharesGpu: true }, gpu);

/** A fault of the GPU is announced first, so the parent does not take it for the file's. */
function blaming(handler: Handler): Handler {
  return async (task, call) => {
    try {
      return await handler(task, call);
    } catch (error) {
      // Without a GPU at all, the parent has been told already.
      await opening;
      const problem = problemOf(error);
      if (['gpu-failed', 'no-gpu'].includes(problem.code)) responder.emit('gpu.lost', problem);
      throw problem.code === 'disk-full' ? error : aboutFile(error, task.input);
    }
  };
}

const handlers = Object.fromEntries(
  Object.entries(renderHandlers(opening)).map(([name, handler]) => [
    name,
    blaming(handler as Handler),
  ]),
) as unknown as Handlers<RenderRequests>;

const { responder } = connectToParent(
  { asks: {}, answers: RENDER_REQUESTS, handlers, events: RENDER_EVENTS },
  die,
);

Promise.all([gpu, opening]).then(
  ([{ description }]) => responder.emit('gpu.ready', { software: description.software }),
  (error: unknown) => responder.emit('gpu.unusable', problemOf(error)),
);
gpuHang.addEventListener('abort', () => responder.emit('gpu.lost', problemOf(gpuHang.reason)));
