import code from '@shaders/statistics/prefix-sum.wgsl?raw';
import { wordsIn, type Calculation } from '../../engine/calculation';

/** The values that one workgroup of the shader sums. */
const BLOCK = 1024;

/** Replaces each word of `values` with the sum of it and all before it, modulo 2³². */
export async function prefixSum(calculation: Calculation, values: GPUBuffer): Promise<void> {
  const blocks = Math.ceil(wordsIn(values) / BLOCK);
  const blockTotals = await calculation.zeros(blocks);
  const buffers = [values, blockTotals];
  await calculation.dispatch({ code, entry: 'sum_blocks', buffers, workgroups: blocks });
  if (blocks === 1) return;
  await prefixSum(calculation, blockTotals);
  await calculation.dispatch({
    code,
    entry: 'add_earlier_blocks',
    buffers,
    workgroups: blocks - 1,
  });
}
