import code from '@shaders/statistics/prefix-sum.wgsl?raw';
import { wordsIn, type Calculation, type EntryPoint } from '../../engine/calculation';

/** The values that one workgroup of the shader sums. */
const BLOCK = 1024;
const SUM_BLOCKS = { code, entry: 'sum_blocks' };
const ADD_EARLIER_BLOCKS = { code, entry: 'add_earlier_blocks' };

export const PREFIX_SUM_SHADERS: readonly EntryPoint[] = [SUM_BLOCKS, ADD_EARLIER_BLOCKS];

/** Replaces each word of `values` with the sum of it and all before it, modulo 2³². */
export async function prefixSum(calculation: Calculation, values: GPUBuffer): Promise<void> {
  const blocks = Math.ceil(wordsIn(values) / BLOCK);
  const blockTotals = await calculation.zeros(blocks);
  const buffers = [values, blockTotals];
  await calculation.dispatch({ ...SUM_BLOCKS, buffers, workgroups: blocks });
  if (blocks === 1) return;
  await prefixSum(calculation, blockTotals);
  await calculation.dispatch({ ...ADD_EARLIER_BLOCKS, buffers, workgroups: blocks - 1 });
}
