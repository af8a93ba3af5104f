import type { Notice } from '@shared/base/notices';
import type { Layer } from '@shared/document/layer';
import type { Engine } from '@shared/engine/engine';
import type { Picture } from '@shared/engine/picture';
import type { Plan } from '@shared/imaging/plans/plan';
import type { Pattern } from '@shared/pixels/color/pattern';
import type { OutputMetadata } from '../codec/output-metadata';
import type { FileCleaner } from '../metadata/file-cleaner';
import type { Losses } from './losses';
import type { Outgoing } from './outgoing';

export type AssetReader = (reference: string) => Promise<Buffer>;

export interface Restoring {
  readonly read: AssetReader;
  /** Absent if locations may go back too. */
  readonly clean: FileCleaner | undefined;
}

/** Puts back into a file what the document's own file held, wherever that has not been changed. */
export interface Restorer {
  /** Whether the layer's content goes back as it came, however it would be written otherwise. */
  isIntact(layer: Layer): boolean;
  /** Whether a location was left out. It is known once the file is restored. */
  readonly removedLocation: boolean;
  noteLosses(layers: readonly Outgoing[], losses: Losses): void;
  /** From the file as it is written from nothing, to the pieces of the whole one. */
  restore(file: Buffer, layers: readonly Outgoing[]): Promise<Buffer[]>;
}

/** What the writer of a format is given. */
export interface Writing {
  /** What errors call the file. */
  readonly path: string;
  readonly engine: Engine;
  /** Its rectangle is the canvas. */
  readonly merged: Plan;
  readonly layers: readonly Outgoing[];
  /** A pattern's picture. */
  readonly tile: (pattern: Pattern) => Promise<Plan>;
  readonly metadata: OutputMetadata;
  readonly losses: Losses;
  readonly restorer?: Restorer | undefined;
  readonly signal: AbortSignal | undefined;
  /** A PNG file with no metadata, for a format that keeps its layers as such. */
  encodePng(picture: Picture): Promise<{ data: Uint8Array; notices: readonly Notice[] }>;
  /** Called when a layer or the merged picture has been rendered. */
  onPicture(): void;
}
