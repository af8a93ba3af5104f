import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { UserError } from '@shared/base/errors';
import type { OutputOptions } from '@shared/files/output/options';
import { pagesOf, type Binder, type Book, type EmbeddedFile } from '../common/codec/book';
import type { EncoderInput } from '../common/codec/encoder';
import type { OutputMetadata } from '../common/codec/output-metadata';
import { factsInXmp, factsOfWhole, xmpOfFacts, type Facts } from './facts';
import { layOut } from './layout';
import { dictionary, numbers, ObjectWriter, textString } from './objects';
import { embeddedPicture, encodedPicture, type StoredPicture } from './pictures';

const DEVICE_SPACES: Readonly<Record<number, string>> = {
  1: '/DeviceGray',
  3: '/DeviceRGB',
  4: '/DeviceCMYK',
};

/** A picture to a page. It has no date, so the same pages always make the same file. */
class PdfBook implements Book {
  readonly #tree: string;
  readonly #pages: string[] = [];
  readonly #facts: Facts[] = [];
  /** By hash, since many pages share one. */
  readonly #profiles = new Map<string, string>();
  #title: string | undefined;

  constructor(private readonly objects: ObjectWriter) {
    this.#tree = objects.reserve();
  }

  async add(encoding: EncoderInput): Promise<void> {
    this.#note(encoding);
    for (const { raster, frame, metadata } of pagesOf(encoding)) {
      encoding.signal?.throwIfAborted();
      const picture = await encodedPicture(raster, frame, encoding);
      await this.#addPage(picture, 1, metadata, encoding.options);
    }
  }

  embed(file: EmbeddedFile): Promise<void> {
    this.#note(file);
    return this.#addPage(embeddedPicture(file), file.orientation, file.metadata, file.options);
  }

  async finish(): Promise<void> {
    const { objects } = this;
    const facts = new Map(factsOfWhole(this.#facts));
    if (this.#title) facts.set('Title', [this.#title]);
    const texts = [...facts].map(([key, values]) => [key, textString(values.join('; '))]);
    const Kids = `[${this.#pages.join('\n')}]`;
    await objects.add(dictionary({ Type: '/Pages', Kids, Count: this.#pages.length }), this.#tree);
    const Metadata = await this.#addXmp(xmpOfFacts(facts));
    await objects.finish({
      Root: await objects.add(dictionary({ Type: '/Catalog', Pages: this.#tree, Metadata })),
      Info: await objects.add(dictionary({ ...Object.fromEntries(texts), Producer: '(Lozenge)' })),
    });
  }

  #note({ metadata, options }: Pick<EmbeddedFile, 'metadata' | 'options'>): void {
    this.#facts.push(factsInXmp(metadata.xmp));
    this.#title ??= options.title;
  }

  async #addPage(
    picture: StoredPicture,
    orientation: number,
    { resolution, xmp }: OutputMetadata,
    options: OutputOptions,
  ): Promise<void> {
    const { objects } = this;
    const { page, matrix } = layOut(picture, orientation, resolution, options.page);
    const image = await objects.addStream(
      {
        ...{ Type: '/XObject', Subtype: '/Image', Width: picture.width, Height: picture.height },
        ...picture.entries,
        ColorSpace: await this.#spaceOf(picture),
      },
      picture.data,
    );
    const entries = {
      Type: '/Page',
      Parent: this.#tree,
      MediaBox: `[${numbers([0, 0, page.width, page.height])}]`,
      Resources: dictionary({ XObject: dictionary({ Picture: image }) }),
      Contents: await objects.addStream({}, Buffer.from(`q ${numbers(matrix)} cm /Picture Do Q`)),
      Metadata: await this.#addXmp(xmp),
    };
    this.#pages.push(await objects.add(dictionary(entries)));
    if (!objects.hasRoom) throw new UserError('too-large', 'A PDF is written up to 9.9 GB.');
  }

  async #spaceOf({ channels, icc }: StoredPicture): Promise<string | undefined> {
    const device = DEVICE_SPACES[channels];
    if (!icc) return device;
    const hash = createHash('sha256').update(icc).digest('hex');
    const entries = { N: channels, Alternate: device, Filter: '/FlateDecode' };
    const profile =
      this.#profiles.get(hash) ?? (await this.objects.addStream(entries, deflateSync(icc)));
    this.#profiles.set(hash, profile);
    return `[/ICCBased ${profile}]`;
  }

  #addXmp(packet: string | undefined): Promise<string> | undefined {
    if (!packet) return undefined;
    return this.objects.addStream({ Type: '/Metadata', Subtype: '/XML' }, Buffer.from(packet));
  }
}

export const bindPdf: Binder = async (sink, fill) => {
  const book = new PdfBook(await ObjectWriter.start(sink));
  await fill(book);
  await book.finish();
};
