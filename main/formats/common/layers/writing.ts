import type { Notice } from '@shared/base/notices';
import type { Engine } from '@shared/engine/engine';
import type { Picture } from '@shared/engine/picture';
import type { Plan } from '@shared/imaging/plans/plan';
import type { OutputMetadata } from '../codec/output-metadata';
import type { Losses } from './losses';
import type { Outgoing } from './outgoing';

/** What the writer of a format is given. */
export interface Writing {
  /** What errors call the file. */
  readonly path: string;
  readonly engine: Engine;
  /** Its rectangle is the canvas. */
  readonly merged: Plan;
  readonly layers: readonly Outgoing[];
  readonly metadata: OutputMetadata;
  readonly losses: Losses;
  readonly signal: AbortSignal | undefined;
  /** A PNG file with no metadata, for a format that keeps its layers as such. */
  encodePng(picture: Picture): Promise<{ data: Uint8Array; notices: readonly Notice[] }>;
  /** Called when a layer or the merged picture has been rendered. */
  onPicture(): void;
}
