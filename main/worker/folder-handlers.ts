import { basename } from 'node:path';
import pLimit from 'p-limit';
import type { Sharp } from 'sharp';
import { UserError } from '@shared/base/errors';
import { uneditedDocument } from '@shared/files/folder/kept-document';
import { likenessOf } from '@shared/files/folder/likeness';
import { FORMATS } from '@shared/files/formats/table';
import { THUMBNAIL_SIDE, type FOLDER_WORK, type PictureFacts } from '@shared/protocol/folder';
import type { Handlers } from '@shared/protocol/responder';
import { glanceAtMetadata, readEmbeddedPreview, readImageHeader } from '../formats';
import { describeExif } from '../formats/common/metadata/describe-exif';
import type { Metadata } from '../formats/common/metadata/metadata';
import { ratingInFile } from '../formats/common/metadata/rating';
import { Converter } from '../jobs/converter';
import { openInput, planInput } from '../jobs/open/input';
import { frameRateOf } from '../jobs/open/stored-documents';
import { previewOf } from '../jobs/write/preview';
import type { GpuEngine } from '../system/gpu/gpu-engine';
import { vipsImage } from '../system/vips';

function factsIn(metadata: Metadata): PictureFacts {
  const { camera, dateTaken } = describeExif(metadata);
  return { camera, dateTaken, rating: ratingInFile(metadata) };
}

async function examine(path: string): Promise<PictureFacts | null> {
  try {
    const glanced = await glanceAtMetadata(path);
    const quick = glanced && factsIn(glanced);
    if (quick?.dateTaken) return quick;
    const { metadata, width, height } = (await readImageHeader(path)).header;
    return { ...factsIn(metadata), size: { width, height } };
  } catch (error) {
    // Its thumbnail says what is wrong.
    if (error instanceof UserError) return null;
    throw error;
  }
}

function asThumbnail(image: Sharp): Promise<Uint8Array> {
  return image
    .resize(THUMBNAIL_SIDE, THUMBNAIL_SIDE, { fit: 'inside', withoutEnlargement: true })
    .webp({ quality: 82, effort: 0 })
    .toBuffer();
}

/** Undefined if there is no quicker way than to decode the whole file. */
async function quickThumbnail(path: string): Promise<Uint8Array | undefined> {
  const image =
    (await readEmbeddedPreview(path)) ??
    (FORMATS[(await readImageHeader(path)).info.format].shrinksOnLoad &&
      (await vipsImage(path, { autoOrient: true, ignoreIcc: false })));
  return image ? asThumbnail(image).catch(() => undefined) : undefined;
}

export function folderHandlers(gpu: GpuEngine): Handlers<typeof FOLDER_WORK> {
  // Each holds a whole decoded picture.
  const inTurn = pLimit(1);

  async function render(path: string, edits: boolean, signal: AbortSignal): Promise<Uint8Array> {
    signal.throwIfAborted();
    const input = await openInput(path, { ownEdits: edits, signal });
    const drawing = new Converter(gpu).run(async (planner) => {
      const plan = await planInput(planner, input, [], { signal });
      const png = await previewOf(planner.engine, plan, THUMBNAIL_SIDE, signal);
      await planner.engine.emptyCache();
      return png;
    });
    return asThumbnail(await vipsImage(await drawing.finally(() => input.close())));
  }

  return {
    async 'folder.examine'(paths) {
      const facts: (PictureFacts | null)[] = [];
      for (const path of paths) facts.push(await examine(path));
      return facts;
    },

    async 'folder.unedited'(path) {
      const { header, info } = await readImageHeader(path);
      const description = { ...header, id: path, opaque: !header.hasAlpha };
      const image = { name: basename(path), description, fps: frameRateOf(header) };
      return { document: uneditedDocument(image), likeness: likenessOf(info) };
    },

    'folder.drawThumbnail': async ({ path, edits }, { signal }) =>
      (!edits && (await quickThumbnail(path))) || inTurn(() => render(path, edits, signal)),
  };
}
