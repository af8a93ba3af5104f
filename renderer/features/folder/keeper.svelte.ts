import { untrack } from 'svelte';
import { isAbort, messageOf } from '@shared/base/errors';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { toasts } from '../../ui/toasts.svelte';
import type { Edits, Picture } from './picture.svelte';
import { drawThumbnail } from './thumbnails';
import type { Writes } from './writes.svelte';

const AFTER_STEP_MILLISECONDS = 300;
/** A caption that is half typed is work too, but a drag should not have to share the processor. */
const AFTER_PAUSE_MILLISECONDS = 1500;
const RETRY_MILLISECONDS = 5000;

/** Keeps a loaded picture's sidecar and thumbnail up with its document. */
export class Keeper {
  readonly stop: () => void;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #drawing = new AbortController();
  #thumbnailIsOld = false;
  #failing = false;

  constructor(
    private readonly picture: Picture,
    private readonly open: OpenDocument,
    private readonly edits: Edits,
    private readonly writes: Writes,
  ) {
    const stopWatching = $effect.root(() => {
      $effect(() => {
        const { draft } = open.history;
        untrack(() => this.#schedule(draft ? AFTER_PAUSE_MILLISECONDS : AFTER_STEP_MILLISECONDS));
      });
    });
    this.stop = () => {
      stopWatching();
      clearTimeout(this.#timer);
    };
  }

  /** False if it failed, which the user has then been told. Call it in the picture's turn. */
  async keep(): Promise<boolean> {
    const { picture, open, edits, writes } = this;
    try {
      if (await writes.keep(picture, open, edits)) this.#thumbnailIsOld = true;
      this.#failing = false;
    } catch (error) {
      if (!this.#failing)
        toasts.report(`The edits of ${open.name} could not be kept. ${messageOf(error)}`);
      this.#failing = true;
      this.#schedule(RETRY_MILLISECONDS);
    }
    return !this.#failing;
  }

  async refreshThumbnail(signal?: AbortSignal): Promise<void> {
    const { picture, open } = this;
    const { plan, planner, problem, showsSaved } = open;
    if (!this.#thumbnailIsOld || !showsSaved) return;
    try {
      if (plan && planner && !problem) await drawThumbnail(picture, planner.engine, plan, signal);
      else picture.version++;
    } catch (error) {
      if (isAbort(error)) return;
      picture.version++;
    }
    this.#thumbnailIsOld &&= signal?.aborted ?? false;
  }

  #schedule(milliseconds: number): void {
    clearTimeout(this.#timer);
    this.#drawing.abort();
    const { signal } = (this.#drawing = new AbortController());
    const keep = async (): Promise<boolean> => this.picture.open === this.open && this.keep();
    this.#timer = setTimeout(async () => {
      if ((await this.picture.inTurn(keep)) && !signal.aborted) await this.refreshThumbnail(signal);
    }, milliseconds);
  }
}
