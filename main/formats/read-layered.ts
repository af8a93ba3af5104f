import type { Notice } from '@shared/base/notices';
import { createBlankLayer } from '@shared/document/create';
import type { Document } from '@shared/document/document';
import { documentSchema } from '@shared/document/schema';
import { cannot } from '@shared/base/errors';
import type { LayeredFormat } from '@shared/files/formats/formats';
import { FORMATS } from '@shared/files/formats/table';
import { rectOf } from '@shared/base/geometry/rect';
import { identifyFile } from '.';
import { codecOf } from './codecs';
import { DecodeError } from './common/bytes/decode-error';
import { Importing, type Findings, type PictureStore } from './common/layers/importing';
import type { Metadata } from './common/metadata/metadata';
import { cleanEmbedded } from './embedded-files';

const LAYERED_TITLES = Object.values(FORMATS).flatMap(({ kind, title }) =>
  kind === 'layered' ? title : [],
);

interface LayeredFile extends Findings {
  readonly format: LayeredFormat['name'];
  readonly document: Document;
  /** Sentences about what was rasterised or left out. */
  readonly notices: Notice[];
}

/** The reader has limits that the formats do not, and a file that it refuses must replace nothing. */
export async function checkReadable(
  temporary: string,
  {
    format,
    path,
    signal,
  }: { format: LayeredFormat; path: string; signal?: AbortSignal | undefined },
): Promise<void> {
  await codecOf(format)
    .read(temporary, new Importing(undefined, signal))
    .catch((error: unknown) => {
      if (!(error instanceof Error && error.cause instanceof DecodeError)) throw error;
      const { message } = error.cause;
      throw cannot('write', path, 'too-large', `it would not open again, since ${message}`);
    });
}

/** The file's own metadata, with word of any location in its layers or embedded files. */
export async function wholeMetadata({ metadata, embedsLocation }: Findings): Promise<Metadata> {
  return { ...metadata, locationElsewhere: await embedsLocation?.(cleanEmbedded) };
}

/** Puts each layer's pixels in the store. Without one, it reads only the structure. */
export async function readLayered(
  path: string,
  store: PictureStore | undefined,
  signal?: AbortSignal,
): Promise<LayeredFile> {
  const identity = await identifyFile(path);
  const format = identity.kind === 'image' ? FORMATS[identity.format] : undefined;
  if (format?.kind !== 'layered') {
    const reason =
      identity.kind === 'refused'
        ? identity.reason
        : `it is neither ${LAYERED_TITLES.join(' nor ')}, whatever its name says`;
    throw cannot('open', path, 'unsupported', reason);
  }
  const importing = new Importing(store, signal);
  const found = await codecOf(format).read(path, importing);
  const { depth, space, remnant } = found;
  const canvas = rectOf(found);
  const layers = found.layers.length > 0 ? found.layers : [createBlankLayer('Layer', canvas)];
  const { data: document } = documentSchema.safeParse({
    canvas,
    depth,
    space,
    layers,
    assets: importing.assets,
    ...(remnant && { remnant }),
  });
  if (!document) {
    throw cannot(
      'open',
      path,
      'damaged',
      'the file is damaged (a layer has an impossible setting)',
    );
  }
  return { ...found, format: format.name, document, notices: importing.losses.notices };
}
