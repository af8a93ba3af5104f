// The entry of a batch's child process.
import { messageOf } from '@shared/base/errors';
import { loadSharp } from '../system/vips';
import { openQuickestGpu } from '../system/gpu/open-gpu';
import { pollPatiently } from '../system/gpu/polling';
import { aboutFile, Renderer } from '../jobs/renderer';
import { DiskFullError } from '../system/disk/file-errors';
import { gpuHang } from '../system/gpu/gpu-watchdog';
import { performTask } from './perform-task';
import { RunError, type Reply, type Request } from './tasks';

/** Several processes share the GPU, and a picture's tiles are of no use to the next picture. */
const TILE_BUDGET = 256 * 2 ** 20;

function send(reply: Reply): void {
  process.send?.(reply, undefined, undefined, () => undefined);
}

/** An ordinary exit would wait for the codecs' threads. */
function die(): void {
  process.kill(process.pid, 'SIGKILL');
}

// The channel closes however the parent ends, even by kill -9.
process.once('disconnect', die);
if (!process.connected) die();
// Ctrl+C reaches the whole process group, and what happens next is for the parent to decide.
process.on('SIGINT', () => undefined);

gpuHang.addEventListener('abort', () =>
  send({ kind: 'device-lost', message: messageOf(gpuHang.reason) }),
);

// A failure is met again, and reported, by the first task that needs it.
loadSharp().catch(() => undefined);

pollPatiently();
const opening = Renderer.open({ budget: TILE_BUDGET }, openQuickestGpu());
opening.then(
  ({ software }) => send({ kind: 'ready', software }),
  (error: unknown) => send({ kind: 'unusable', message: messageOf(error) }),
);

async function answer({ id, task }: Request): Promise<Reply> {
  try {
    return { kind: 'result', id, result: await performTask(opening, task) };
  } catch (error) {
    const { failure } = (await opening).engine;
    if (failure) return { kind: 'device-lost', message: failure.message };
    const endsRun = error instanceof RunError || error instanceof DiskFullError;
    const message = messageOf(endsRun ? error : aboutFile(error, task.input));
    return { kind: 'error', id, message, endsRun };
  }
}

// An answer fails only when there is no GPU, which has been reported already.
process.on('message', (request: Request) => void answer(request).then(send, () => undefined));
