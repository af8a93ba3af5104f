import { MIN_GPU_MEGABYTES } from '@shared/protocol/preferences';

/** The bytes that the user allows an engine for its tiles, if they have said. */
export function chosenBudget(env = process.env): number | undefined {
  const megabytes = Number(env.LOZENGE_GPU_MEGABYTES);
  return megabytes > 0 ? Math.max(megabytes, MIN_GPU_MEGABYTES) * 2 ** 20 : undefined;
}
