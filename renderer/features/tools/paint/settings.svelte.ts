import type { CommandId } from '@shared/commands/table';
import type { Matrix3 } from '@shared/base/geometry/matrix';
import { clamp, type Point } from '@shared/base/geometry/rect';
import type { GradientInk, Path } from '@shared/document/marks/paint';
import { SimilarSettings } from '../options/similar-settings.svelte';

export const MAX_BRUSH_SIZE = 2000;

export type PressureUse = 'size' | 'opacity' | 'both' | 'none';

export class BrushSettings {
  /** The diameter, in the document's pixels. */
  size: number;
  /** In per cent, like the opacity. */
  hardness: number;
  opacity = $state(100);
  pressure: PressureUse;

  constructor(size: number, hardness: number, pressure: PressureUse) {
    this.size = $state(size);
    this.hardness = $state(hardness);
    this.pressure = $state(pressure);
  }

  /** By about a fifth, to a round number. */
  resize(direction: 1 | -1): void {
    const from = direction > 0 ? this.size : this.size - 1;
    const step =
      [200, 100, 50, 25, 10, 5].find((round) => from >= 4 * round) ?? (from >= 10 ? 2 : 1);
    this.size = clamp((Math.floor(from / step) + Math.max(direction, 0)) * step, 1, MAX_BRUSH_SIZE);
  }

  harden(direction: 1 | -1): void {
    this.hardness = clamp(this.hardness + 25 * direction, 0, 100);
  }
}

/** By the command of the tool. */
export const BRUSHES = {
  'tool.brush': new BrushSettings(20, 80, 'size'),
  'tool.eraser': new BrushSettings(40, 80, 'size'),
  'tool.clone': new BrushSettings(50, 40, 'size'),
  'tool.heal': new BrushSettings(30, 70, 'none'),
} satisfies Partial<Record<CommandId, BrushSettings>>;

export function brushOf(command: CommandId): BrushSettings | undefined {
  const brushes: Partial<Record<CommandId, BrushSettings>> = BRUSHES;
  return brushes[command];
}

class FillSettings {
  readonly area = new SimilarSettings();
  bucketOpacity = $state(100);
  gradientOpacity = $state(100);
  shape = $state<GradientInk['shape']>('linear');
  ending = $state<'background' | 'transparent'>('background');
}

export const fills = new FillSettings();

export interface CloneSource {
  readonly documentId: string;
  readonly layerId: string;
  /** Where the layer's steps and transform took its picture when the rest was noted. */
  readonly toDocument: Matrix3 | undefined;
  readonly point: Point;
  /** From the brush to what it copies. The first stroke sets it, and later ones keep to it. */
  readonly offset?: Point | undefined;
}

/** What the tools draw over the picture, in the document's coordinates. */
class Marks {
  cloneSource = $state.raw<CloneSource>();
  /** Spots that are marked or being healed. */
  healing = $state.raw<readonly Path[]>([]);
  gradientLine = $state.raw<readonly [Point, Point]>();
}

export const marks = new Marks();
