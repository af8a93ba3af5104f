import { z } from 'zod';
import { assetReferenceSchema } from '../document/value-schemas';
import { MAX_KERNEL_BYTES } from '../operations/custom/user-kernel';
import { chosenFileSchema, grantSchema } from './files';

const name = z.string().max(300);
const kernelTextSchema = z.object({ name, text: z.string().max(MAX_KERNEL_BYTES) });

const offeredKernelSchema = chosenFileSchema.extend({ title: z.string(), summary: z.string() });
export type OfferedKernel = z.output<typeof offeredKernelSchema>;

export const KERNEL_REQUESTS = {
  /** The user's own, then those that come with Lozenge. */
  'kernels.list': { input: z.void(), output: z.array(offeredKernelSchema) },
  /** Puts a kernel's file in the asset store. */
  'kernels.import': { input: grantSchema, output: assetReferenceSchema },
  /** Puts a kernel's text in the asset store. */
  'kernels.store': { input: kernelTextSchema, output: assetReferenceSchema },
  /** Asks where to save it, starting in the kernel folder. Gives the file's name unless cancelled. */
  'kernels.save': { input: kernelTextSchema, output: name.optional() },
} as const;

export const KERNEL_EVENTS = {
  /** The user picked one from the menu. It is in the asset store. */
  'kernels.chosen': z.object({ reference: assetReferenceSchema, name }),
} as const;
