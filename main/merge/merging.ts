import pLimit from 'p-limit';
import { Notices, type Notice } from '@shared/base/notices';
import { counted } from '@shared/base/strings/quantities';
import type { Grid } from '@shared/files/batch/merge';
import type { FieldValues } from '@shared/files/fields/values';
import type { OutputFormat } from '@shared/files/formats/formats';
import type { ReadOptions } from '@shared/files/formats/read-options';
import type { OutputOptions } from '@shared/files/output/options';
import type { Planner } from '@shared/planning/planner';
import { apartFromLayers } from '../formats/common/layers/losses';
import { aboutFile } from '../jobs/about-file';
import type { Controls, Rendition } from '../jobs/conversion';
import { readingWith, type Converter } from '../jobs/converter';
import { encodeRequestOf } from '../jobs/flat-output';
import { openInput } from '../jobs/open/input';
import type { EncodeRequest } from '../jobs/write/request';

/** One input of a merge. Its fields have been filled in. */
export interface Part extends Rendition {
  readonly path: string;
  readonly fields: FieldValues;
  /** As its header says. An animation has one. */
  readonly pages: number;
}

/** Many inputs on their way to one file. */
export interface Merging extends Controls {
  readonly converter: Converter;
  readonly parts: readonly Part[];
  readonly read: ReadOptions;
  readonly path: string;
  readonly overwrite: boolean;
  readonly format: OutputFormat;
  /** For the file as a whole. */
  readonly options: OutputOptions;
  readonly grid: Grid | undefined;
  readonly remarks: Remarks;
}

/** Says each thing once, however many of the inputs it is true of. */
export class Remarks implements Iterable<Notice> {
  readonly #all = new Map<string, { notice: Notice; paths: Set<string> }>();

  /** Without a path, they are about the whole. */
  add(notices: Iterable<Notice>, path?: string): void {
    for (const notice of notices) {
      const remark = this.#all.get(notice.message) ?? { notice, paths: new Set() };
      this.#all.set(notice.message, remark);
      if (path !== undefined) remark.paths.add(path);
    }
  }

  *[Symbol.iterator](): Iterator<Notice> {
    for (const { notice, paths } of this.#all.values()) {
      const [first] = paths;
      const others = paths.size > 1 ? ` and ${counted(paths.size - 1, 'other')}` : '';
      yield first ? { ...notice, message: `${first}${others}: ${notice.message}` } : notice;
    }
  }
}

/** One frame of one input. */
export interface Turn {
  readonly part: Part;
  readonly planner: Planner;
  /** For all of the input's frames. */
  readonly request: EncodeRequest;
  readonly frame: number;
}

/**
 * Opens one input at a time, so that memory does not grow with their number. `visit` is repeated if
 * the GPU fails under it. An error names the input.
 */
export async function forEachFrame(
  { converter, parts, read, remarks, signal, onProgress }: Merging,
  visit: (turn: Turn) => Promise<void>,
  framesOf: (part: Part, frames: number) => number = (_, frames) => frames,
): Promise<void> {
  const renders = pLimit(1);
  const reading = { ...read, ...readingWith(Promise.resolve(converter), signal), signal };
  for (const [index, part] of parts.entries()) {
    const input = await openInput(part.path, reading);
    try {
      const notices = new Notices();
      for (let frame = 0, frames = 1; frame < frames; frame++) {
        signal?.throwIfAborted();
        await converter.run((planner) => {
          const request = encodeRequestOf({
            planner,
            renders,
            input,
            output: part,
            notices,
            signal,
          });
          frames = framesOf(part, request.frames);
          return visit({ part, planner, request, frame });
        });
        onProgress?.((index + (frame + 1) / frames) / parts.length);
      }
      remarks.add(
        [...(input.plansMerged ? apartFromLayers(input.notices) : input.notices), ...notices],
        part.path,
      );
    } catch (error) {
      // What the disk says is about the output.
      throw error instanceof Error && 'errno' in error ? error : aboutFile(error, part.path);
    } finally {
      await input.close();
    }
  }
}
