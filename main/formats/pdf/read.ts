import { area, clamp, type Size } from '@shared/base/geometry/rect';
import type { Notice } from '@shared/base/notices';
import { counted } from '@shared/base/strings/quantities';
import { DOCUMENT_DPI, type ReadOptions } from '@shared/files/formats/read-options';
import { POINTS_PER_INCH } from '@shared/files/output/page-size';
import { SRGB } from '@shared/pixels/color/color-space';
import { readIccProfile } from '@shared/pixels/color/icc-read';
import { peek, type ByteSource } from '../common/bytes/byte-source';
import { checkClaimedSize, damaged, DecodeError, truncated } from '../common/bytes/decode-error';
import type { Header } from '../common/codec/header';
import { resolutionFrom } from '../common/metadata/exif';
import { factsInText, xmpOfFacts } from './facts';
import { pageRasters } from './page-rasters';
import { PdfDocument, type PagePicture } from './pdfium';

/** The file is held twice over in WebAssembly's 2 GiB, beside the page that is drawn. */
const MAX_BYTES = 2 ** 29;
const MAX_PAGES = 10_000;
/** Some programs pad the file after its end mark. */
const TAIL_BYTES = 2 ** 14;
/** For a picture that is only a part of its page. */
const PARTIAL_DPI = [72, 600] as const;
const SPACES = { grey: [1, 4], cmyk: 3 };
const LOSSY_FILTER = /^(DCT|JPX)/;

const REPAIRED: Notice = {
  code: 'maybe-damaged',
  message: 'The PDF is damaged. What could be found in it was read.',
};

/** What is on each page, unless the document holds more than a picture to a page. */
function picturesOf(document: PdfDocument): (PagePicture | undefined)[] | undefined {
  if (document.hasExtras) return undefined;
  const pictures: (PagePicture | undefined)[] = [];
  for (let index = 0; index < document.pages; index++) {
    const content = document.contentOf(index);
    if (content === 'more') return undefined;
    pictures.push(content === 'blank' ? undefined : content);
  }
  return pictures;
}

/** The resolution at which a scan or a photo comes out pixel for pixel. */
function ownDpi({ width, height, shown }: PagePicture, page: Size): number | undefined {
  const dpi = POINTS_PER_INCH * Math.max(width / shown.width, height / shown.height);
  if (!(dpi > 0 && Number.isFinite(dpi))) return undefined;
  return area(shown) > 0.9 * area(page) ? dpi : clamp(dpi, ...PARTIAL_DPI);
}

function checkSizes(sizes: readonly Size[]): void {
  try {
    const largest = sizes.reduce((most, size) => (area(size) > area(most) ? size : most));
    for (const size of sizes) checkClaimedSize(size);
    checkClaimedSize(largest, sizes.length);
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    throw new DecodeError(`${error.message}. Read it at a lower PDF resolution`, error.code);
  }
}

function colorOf(pictures: readonly PagePicture[]): Pick<Header, 'colorModel'> & { from?: string } {
  const profiles = pictures.flatMap(({ icc }) => readIccProfile(icc) ?? []);
  const from = profiles.find(({ description }) => !/srgb/i.test(description))?.description;
  const inks =
    pictures.some(({ space }) => space === SPACES.cmyk) ||
    profiles.some(({ model }) => model === 'cmyk');
  if (inks) return { colorModel: 'cmyk' };
  const grey = pictures.length > 0 && pictures.every(({ space }) => SPACES.grey.includes(space));
  return { colorModel: grey ? 'grey' : 'rgb', ...(from && { from }) };
}

export async function readPdf(source: ByteSource, { pdfDpi }: ReadOptions): Promise<Header> {
  if (source.size > MAX_BYTES) throw new DecodeError('a PDF is read up to 512 MiB', 'too-large');
  // PDFium would make blank pages of what is missing.
  if (!peek(source, Math.max(0, source.size - TAIL_BYTES), TAIL_BYTES).includes('%%EOF'))
    throw truncated();
  const document = await PdfDocument.open(source);
  const frames = document.pages;
  if (frames > MAX_PAGES) {
    const reason = `it has ${counted(frames, 'page')}, and the limit is ${counted(MAX_PAGES, 'page')}`;
    throw new DecodeError(reason, 'too-large');
  }
  const found = picturesOf(document);
  const pages = Array.from({ length: frames }, (_, index) => {
    const [points, picture] = [document.sizeOf(index), found?.[index]];
    const dpi = pdfDpi ?? (picture && ownDpi(picture, points)) ?? DOCUMENT_DPI;
    const pixels = (side: number): number =>
      Math.max(1, Math.round((side * dpi) / POINTS_PER_INCH));
    const size = { width: pixels(points.width), height: pixels(points.height) };
    return { size, resolution: resolutionFrom(dpi, dpi, 1) };
  });
  const [first, ...later] = pages;
  if (!first) throw damaged('it has no pages');
  const sizes = pages.map(({ size }) => size);
  checkSizes(sizes);

  const pictures = found?.filter((picture) => picture !== undefined) ?? [];
  const { colorModel, from } = colorOf(pictures);
  const bilevel = pictures.length > 0 && pictures.every(({ bitsPerPixel }) => bitsPerPixel === 1);
  return {
    ...first.size,
    ...{ frames, colorModel, format: 'u8', hasAlpha: false, space: SRGB },
    profileName: from ?? null,
    encoding: {
      lossless: !pictures.some(({ filter }) => LOSSY_FILTER.test(filter)),
      bits: bilevel ? 1 : 8,
    },
    metadata: {
      xmp: xmpOfFacts(factsInText((key) => document.text(key))),
      resolution: first.resolution,
      laterPages: later.map(({ resolution }) => ({ resolution })),
      convertedFrom: from,
      typeset: !found,
    },
    notices: document.repaired ? [REPAIRED] : [],
    decode: () => Promise.resolve(pageRasters(document, sizes)),
  };
}
