import { LRUCache } from 'lru-cache';
import countTurnsCode from '@shaders/kernels/count-turns.wgsl?raw';
import type { Engine } from '../../engine/engine';
import { ints } from '../../engine/kernel';
import { pass } from '../../engine/picture';
import { UserError } from '../../base/errors';
import { kernelInputs, ownCode, ownUniforms, surroundingKernel } from './kernel-pass';
import type { KernelCall } from './kernel-pass';

/** Far more than a kernel could afford for every pixel of a picture. */
const MAX_TURNS = 1_000_000;
const TRIALS_KEPT = 256;
/** The head of a function, with its result type, or of a loop. Neither can hold a brace. */
const FUNCTION_OR_LOOP = /\bfn\b[^{]*?(?:->([^{]+))?\{|\b(for|while|loop)\b[^{]*\{/g;

/** Makes each loop leave its function once the pixel has had its turns. */
function withCountedLoops(code: string): string {
  let result = '';
  return code.replace(FUNCTION_OR_LOOP, (head, type?: string, loop?: string) => {
    if (loop) return `${head} if out_of_turns() { return ${result}; }`;
    result = type ? `${type}()` : '';
    return head;
  });
}

const passed = new LRUCache<string, number>({ max: TRIALS_KEPT });

/**
 * Tries the middle pixel with its loops counted, and throws a `UserError` if they go on and on.
 * Nothing short of a reset can stop a GPU that has begun an endless loop.
 */
export async function countLoopTurns(
  engine: Engine,
  call: KernelCall,
  signal: AbortSignal | undefined,
): Promise<number> {
  const own = ownCode(call.kernel);
  const code = withCountedLoops(own);
  const key = JSON.stringify(ownUniforms(call)) + own;
  const known = code === own ? 0 : passed.get(key);
  if (known !== undefined) return known;
  const origin = { x: call.first.width >> 1, y: call.first.height >> 1 };
  const trial = pass({
    kernel: [
      { code },
      surroundingKernel(call),
      {
        code: countTurnsCode,
        constants: { MAX_TURNS },
        params: { _origin: ints(origin.x, origin.y) },
      },
    ],
    inputs: kernelInputs(call, origin),
    size: { width: 1, height: 1 },
    result: 'intermediate',
  });
  const [turns = 0] = (await engine.read(trial, { format: 'f32', signal })).data;
  if (turns > MAX_TURNS) {
    throw new UserError(
      'bad-kernel',
      `${call.kernel.fileName} was not run: its loops turn more than a million times for one pixel, so one of them may never end.`,
    );
  }
  passed.set(key, turns);
  return turns;
}
