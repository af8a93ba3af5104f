import code from '@shaders/engine/count-loop.wgsl?raw';
import { Calculation } from '@shared/engine/calculation';
import { Engine } from '@shared/engine/engine';

const TURNS = 100_000;

/** Older versions of llvmpipe leave a loop after 65,535 turns, and so give wrong pixels in silence. */
export function finishesLongLoops(device: GPUDevice): Promise<boolean> {
  const engine = new Engine(device);
  return Calculation.use(engine, undefined, async (calculation) => {
    const count = await calculation.holding([TURNS]);
    await calculation.dispatch({ code, entry: 'main', buffers: [count], workgroups: 1 });
    const [turns] = await calculation.read(count);
    return turns === TURNS;
  }).finally(() => engine.destroy());
}
