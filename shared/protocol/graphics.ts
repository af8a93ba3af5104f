import { z } from 'zod';

/** A square that the window draws with WebGPU at its top left, for main to look for on screen. */
export const PROBE = { side: 4, red: 40, green: 170, blue: 110 } as const;

export const GRAPHICS_REQUESTS = {
  /** Part of the name of the adapter that the user asked for. */
  'graphics.wantedAdapter': { input: z.void(), output: z.string().optional() },
  /** The computer's memory in bytes. A page is told of no more than 8 GB. `budget` is the user's choice. */
  'graphics.memory': {
    input: z.void(),
    output: z.object({ systemMemory: z.number(), budget: z.number().optional() }),
  },
  /** Whether the probe can be seen. Having an adapter does not prove that a canvas shows. */
  'graphics.findProbe': { input: z.void(), output: z.boolean() },
  /** Whether the page must read its frames back, because a WebGPU canvas would stay blank. */
  'graphics.copiesFrames': { input: z.void(), output: z.boolean() },
  /** Restarts the app with other switches, unless there are none left or work would be lost. */
  'graphics.fallBack': {
    input: z.object({ reason: z.string().max(2000), workIsKept: z.boolean() }),
    output: z.void(),
  },
} as const;
