import type { Size } from '@shared/base/geometry/rect';
import { Notices } from '@shared/base/notices';
import { DEFAULT_QUALITY, type OutputOptions } from '@shared/files/output/options';
import { writeToFile, type Sink } from '../formats/common/bytes/sink';
import type { Binder } from '../formats/common/codec/book';
import { writeAtomically } from '../system/disk/atomic-write';
import { fitSize } from '../jobs/write/fit-size';
import { atPage } from '../jobs/write/pages';
import { prepareFile } from '../jobs/write/prepare-file';
import type { ExportResult } from '../jobs/write/request';
import { forEachFrame, Remarks, type Merging } from './merging';

/** Gives the size of the first page. `changes` hold for every page. */
async function writePages(
  merging: Merging,
  bind: Binder,
  changes: OutputOptions,
  sink: Sink,
): Promise<Size> {
  const { format, path: subject, remarks } = merging;
  let first: Size | undefined;
  await bind(sink, (book) =>
    forEachFrame(merging, async ({ part, request, frame }) => {
      const notices = new Notices();
      const page = {
        ...request,
        frames: 1,
        picture: () => request.picture(frame),
        original: atPage(request.original, frame),
        options: { ...request.options, ...changes, maxBytes: undefined },
      };
      const file = await prepareFile(page, { format, subject, notices, book });
      await file.write(sink);
      first ??= file.size;
      remarks.add([...notices, ...file.losses], part.path);
    }),
  );
  return first ?? { width: 0, height: 0 };
}

/** What every page must give up for the whole to be small enough. Each try is measured and not kept. */
async function changesToFit(merging: Merging, bind: Binder): Promise<OutputOptions> {
  const { format, options, path, remarks } = merging;
  const { maxBytes, quality: highest = DEFAULT_QUALITY } = options;
  if (maxBytes === undefined) return {};
  async function measure(changes: OutputOptions): Promise<{ length: number }> {
    const counter = {
      length: 0,
      append: async (bytes: Uint8Array) => void (counter.length += bytes.length),
      rewriteStart: () => Promise.resolve(),
    };
    await writePages({ ...merging, remarks: new Remarks() }, bind, changes, counter);
    return counter;
  }
  const whole = await measure({});
  if (whole.length <= maxBytes) return {};
  const fixed = options.lossless || options.depth === 1 || !format.options.includes('quality');
  const { quality } = await fitSize(
    (tried) => (fixed ? Promise.resolve(whole) : measure({ quality: tried, lossless: false })),
    { lowest: fixed ? highest : 1, highest, maxBytes },
    path,
  );
  const message = `The quality was lowered to ${quality} to fit in ${maxBytes} bytes.`;
  remarks.add([{ code: 'quality-reduced', message }]);
  return { quality, lossless: false };
}

/** A page for each frame of each input, with its own size, resolution and profile. */
export async function mergeIntoPages(merging: Merging, bind: Binder): Promise<ExportResult> {
  const { path, signal } = merging;
  const changes = await changesToFit(merging, bind);
  let [size, bytes] = [{ width: 0, height: 0 }, 0];
  const fill = async (sink: Sink): Promise<void> => {
    size = await writePages(merging, bind, changes, sink);
  };
  const write = async (temporary: string): Promise<void> => {
    bytes = await writeToFile(temporary, fill, signal);
    signal?.throwIfAborted();
  };
  await writeAtomically(path, write, merging);
  return { ...size, bytes, paths: [path], notices: [] };
}
