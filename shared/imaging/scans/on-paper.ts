import lumaCode from '@shaders/lib/luma.wgsl?raw';
import code from '@shaders/scans/on-paper.wgsl?raw';
import type { Kernel } from '../../engine/kernel';

/** Defines `luma_on_paper`. */
export const ON_PAPER: Kernel = { code: lumaCode + code };
