import { pause } from '@shared/base/async/pause';
import { isAbort } from '@shared/base/errors';
import { area, type Size } from '@shared/base/geometry/rect';
import type { Notice } from '@shared/base/notices';
import { MAX_PREVIEW_SIDE } from '@shared/protocol/batch';
import { host } from '../../platform/bridge';
import { explainError, withUsualStep } from '../../ui/explain-error';
import { blobOf, Turns } from './pictures';

const FITTED_SIDE = Math.round(480 * devicePixelRatio);
/** An encoder cannot be stopped halfway, so it waits until the recipe has stopped changing. */
const PAUSE_MILLISECONDS = 200;
/** A larger picture is not encoded, or shown at full size, only to be looked at. */
export const MOST_PIXELS = 128e6;

interface Shown extends Size {
  readonly blob: Blob;
  /** Of the real file, if this is that. */
  readonly bytes?: number;
}

/** A picture of one file. Another file gets another of these, so none is ever shown under a wrong name. */
export abstract class Preview {
  shown = $state.raw<Shown>();
  problem = $state<string>();
  busy = $state(true);

  constructor(
    protected readonly input: string,
    private readonly nextStep: string,
  ) {}

  /** Returns a function that cancels it. */
  protected update(work: (signal: AbortSignal) => Promise<void>): () => void {
    const controller = new AbortController();
    const { signal } = controller;
    this.busy = true;
    work(signal)
      .catch((error: unknown) => {
        if (!isAbort(error)) this.problem = explainError(withUsualStep(error, this.nextStep));
      })
      .finally(() => signal.aborted || (this.busy = false));
    return () => controller.abort();
  }

  protected show(shown: Shown): void {
    this.shown = shown;
    this.problem = undefined;
  }

  /** One that is already out of date is still shown, so that a drag has feedback. */
  protected async draw(
    turns: Turns,
    signal: AbortSignal,
    recipe: string,
    side: number,
  ): Promise<Size> {
    const { png, ...size } = await turns.take(signal, () =>
      host.request('batch.preview', { input: this.input, recipe, side }),
    );
    this.show({ blob: blobOf(png), ...size });
    return size;
  }
}

const [beforeTurns, afterTurns] = [new Turns(), new Turns()];

export class Before extends Preview {
  constructor(input: string) {
    super(input, 'Replace it with another copy, or leave it out with Exclude.');
  }

  request(recipe: string, whole: boolean): () => void {
    return this.update(async (signal) => {
      const size = await this.draw(beforeTurns, signal, recipe, FITTED_SIDE);
      if (whole && area(size) <= MOST_PIXELS)
        await this.draw(beforeTurns, signal, recipe, MAX_PREVIEW_SIDE);
    });
  }
}

/** A quick drawing while the operations change, and then the real file. */
export class After extends Preview {
  /** What was said of the real file. */
  notices = $state.raw<readonly Notice[]>([]);
  #drawn: { readonly edits: string; readonly size: Size } | undefined;

  constructor(input: string) {
    super(input, 'Change that operation or setting, or switch it off.');
  }

  /** `edits` is the recipe without what only the encoder sees. */
  request(edits: string, recipe: string): () => void {
    return this.update(async (signal) => {
      if (this.#drawn?.edits !== edits) {
        [this.#drawn, this.notices] = [undefined, []];
        this.#drawn = { edits, size: await this.draw(afterTurns, signal, edits, FITTED_SIDE) };
      }
      if (area(this.#drawn.size) > MOST_PIXELS) return;
      await pause(PAUSE_MILLISECONDS, signal);
      const request = { input: this.input, recipe, shown: true };
      const { picture, notices, ...file } = await host.request('batch.sample', request, { signal });
      if (picture) this.show({ ...file, blob: blobOf(picture.data, picture.type) });
      this.notices = notices;
    });
  }
}
