import { openImage } from '@main/formats';
import { exportImage } from '@main/jobs/write';
import { frameOf } from '@main/jobs/write/request';
import { messagesOf } from '@shared/base/notices';
import { sourcePicture } from '@shared/engine/picture';
import { newPath } from './codecs';
import { engine, planEdits, sourceOf } from './gpu';

/** Exports plain pixels or sources, one for each frame. */
export async function exportFrames(frames, extension, options = {}, request = {}) {
  const path = request.path ?? newPath(extension);
  const picture = async (frame) => sourcePicture(sourceOf(frames[frame]));
  const result = await exportImage({
    engine,
    picture,
    frames: frames.length,
    unedited: false,
    path,
    overwrite: true,
    options,
    ...request,
  });
  return { ...result, notices: messagesOf(result.notices), path };
}

/** Opens a file, edits it and exports it. */
export async function convert(input, extension, options = {}, { edits = [], ...request } = {}) {
  const original = await openImage(input);
  const { frames } = original;
  const picture = async (frame) =>
    frameOf(await planEdits(original.page(frame), edits, { moment: { frame, frames } }));
  const whole = { original, frames, picture, unedited: edits.length === 0, ...request };
  return exportFrames([], extension, options, whole).finally(() => original.close());
}
