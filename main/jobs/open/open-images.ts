import { writeFile } from 'node:fs/promises';
import { assetReference, AT_72_DPI, redrawingOf } from '@shared/document/document';
import { underName } from '@shared/base/errors';
import { openImage } from '../../formats';
import type { GpuReading } from '../../formats/common/codec/header';
import type { OpenedImage } from '../../formats/common/codec/opened-image';
import type { AssetStore } from '../../storage/asset-store';

interface Entry {
  readonly image: Promise<OpenedImage>;
  /** The table counts as one, until the image is released. */
  holders: number;
}

/** Gives an image that stays open until the work that asked for it has ended. */
export type Borrow = (
  reference: string,
  name?: string,
  reading?: GpuReading,
) => Promise<OpenedImage>;

/** Dragging a drawing's corner asks for one size after another. */
const SIZES_KEPT = 12;

/** Decodes each asset once, when it is first wanted. */
export class OpenImages {
  readonly #entries = new Map<string, Entry>();

  constructor(private readonly assets: AssetStore) {}

  async using<Result>(work: (borrow: Borrow) => Promise<Result>): Promise<Result> {
    const held: Entry[] = [];
    try {
      return await work((reference, name, reading) => {
        const entry = this.#entry(reference, name, reading);
        entry.holders++;
        held.push(entry);
        return entry.image;
      });
    } finally {
      await Promise.all(held.map(letGo));
      await this.#releaseOldSizes();
    }
  }

  /** For the table's only user: the image stays open until `releaseAll`. */
  readonly keep: Borrow = (reference, name, reading) => this.#entry(reference, name, reading).image;

  async releaseAll(): Promise<void> {
    for (const reference of [...this.#entries.keys()]) await this.release(reference);
  }

  /** Decodes a file that is not in the store. It lasts until it is released. */
  adopt(bytes: Uint8Array, signal: AbortSignal): Promise<string> {
    return this.assets.withScratchPath(async (path) => {
      await writeFile(path, bytes);
      const image = await openImage(path, { signal });
      const reference = assetReference(image.id);
      if (signal.aborted || this.#entries.has(reference)) await image.close();
      else this.#entries.set(reference, { image: Promise.resolve(image), holders: 1 });
      return reference;
    });
  }

  async release(reference: string): Promise<void> {
    const entry = this.#entries.get(reference);
    this.#entries.delete(reference);
    if (entry) await letGo(entry);
    for (const sized of this.#sizesOf(reference)) await this.release(sized);
  }

  /** The references of a drawing at other sizes, oldest first. */
  #sizesOf(source: string): string[] {
    return [...this.#entries.keys()].filter((other) => redrawingOf(other)?.source === source);
  }

  async #releaseOldSizes(): Promise<void> {
    const drawings = [...this.#entries.keys()].flatMap((one) => redrawingOf(one)?.source ?? []);
    for (const source of new Set(drawings))
      for (const sized of this.#sizesOf(source).slice(0, -SIZES_KEPT)) await this.release(sized);
  }

  #entry(
    reference: string,
    name: string = 'a picture of this document',
    reading?: GpuReading,
  ): Entry {
    return this.#entries.get(reference) ?? this.#open(reference, name, reading);
  }

  #open(reference: string, name: string, reading: GpuReading | undefined): Entry {
    const { source = reference, size: svgSize } = redrawingOf(reference) ?? {};
    const path = this.assets.pathOf(source);
    const svgAt72Dpi = source.endsWith(AT_72_DPI);
    const image = openImage(path, { ...reading, svgAt72Dpi, svgSize }).then(
      (opened) =>
        opened.info.format === 'svg' && !svgAt72Dpi
          ? Object.assign(opened, { scalable: true })
          : opened,
      (error: unknown) => {
        this.#entries.delete(reference);
        throw underName(error, path, name);
      },
    );
    const entry = { image, holders: 1 };
    this.#entries.set(reference, entry);
    return entry;
  }
}

async function letGo(entry: Entry): Promise<void> {
  if (--entry.holders === 0) await (await entry.image.catch(() => undefined))?.close();
}
