import type { Asset, Document } from '@shared/document/document';
import type { Layer } from '@shared/document/layer';
import { MAX_LAYERS } from '@shared/document/layer-schema';
import { MAX_NESTING } from '@shared/document/limits';
import { area, type Size } from '@shared/base/geometry/rect';
import type { Resolution } from '@shared/files/formats/image-info';
import type { ColorModel } from '@shared/pixels/color/color-space';
import type { FileCleaner } from '../metadata/file-cleaner';
import type { Metadata } from '../metadata/metadata';
import { checkClaimedSize, DecodeError } from '../bytes/decode-error';
import { Losses } from './losses';

/** A few bytes can claim a layer of any size, so the claims are added up before any is decoded. */
const LIMITS = { layerPixels: 250e6, allPixels: 4000e6 } as const;
/** Stands for every picture when there is no store to put them in. */
const UNSTORED = `asset:${'0'.repeat(64)}`;

/** Where the pictures of a layered file are put. */
export interface PictureStore {
  /** Returns the reference. */
  addBytes(name: string, bytes: Uint8Array): Promise<string>;
}

/** What a reader found, apart from the assets and the losses. */
export interface Findings extends Pick<Document, 'depth' | 'space' | 'layers' | 'remnant'>, Size {
  readonly colorModel: ColorModel;
  readonly profile: string | null;
  readonly resolution: Resolution | undefined;
  readonly metadata?: Metadata;
  /** Whether there is a location in its layers or embedded files, which takes a search. */
  readonly embedsLocation?: (clean: FileCleaner) => Promise<boolean>;
  /** Stores the picture that the file's maker composited, if it has one that can be trusted. */
  readonly readMerged?: (() => Promise<Layer>) | undefined;
}

/** The reading of one file. Without a store, no pixels are decoded. */
export class Importing {
  readonly losses = new Losses();
  readonly assets: Record<string, Asset> = {};
  #layers = 0;
  #pixels = 0;

  constructor(
    private readonly store: PictureStore | undefined,
    private readonly signal: AbortSignal | undefined,
  ) {}

  get stores(): boolean {
    return this.store !== undefined;
  }

  /** `nesting` is how many groups the layer is in. */
  countLayer(nesting: number): void {
    this.signal?.throwIfAborted();
    if (++this.#layers > MAX_LAYERS)
      throw new DecodeError(`it has more than ${MAX_LAYERS} layers`, 'too-large');
    if (nesting > MAX_NESTING) {
      throw new DecodeError(`its groups are nested more than ${MAX_NESTING} deep`, 'too-large');
    }
  }

  /** Stores the picture file that `encode` makes, and returns its reference. */
  async addPicture(name: string, size: Size, encode: () => Promise<Uint8Array>): Promise<string> {
    checkClaimedSize(size);
    this.#pixels += area(size);
    if (area(size) > LIMITS.layerPixels || this.#pixels > LIMITS.allPixels) {
      throw new DecodeError(
        `its layers are too large. The limits are ${LIMITS.layerPixels / 1e6} megapixels each and ${LIMITS.allPixels / 1e6} in all`,
        'too-large',
      );
    }
    const reference = this.store ? await this.store.addBytes(name, await encode()) : UNSTORED;
    this.assets[reference] ??= { name };
    return reference;
  }

  /** Stores a file that is no picture, and returns its reference. */
  async addFile(name: string, bytes: Uint8Array): Promise<string> {
    const reference = (await this.store?.addBytes(name, bytes)) ?? UNSTORED;
    this.assets[reference] ??= { name };
    return reference;
  }

  /** Stores a part of the file as it is, and returns its reference. */
  async addRemnant(bytes: Uint8Array): Promise<string | undefined> {
    return this.store && this.addFile('data from the original file', bytes);
  }
}

export function layerName(given: string | null | undefined): string {
  return given?.slice(0, 200) || 'Layer';
}
