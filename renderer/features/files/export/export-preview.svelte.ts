import type { Encoded, Rendering } from '@shared/protocol/saving';
import type { Workspace } from '../../../editor/workspace.svelte';
import { host } from '../../../platform/bridge';
import { explainError, withUsualStep } from '../../../ui/explain-error';
import { toasts } from '../../../ui/toasts.svelte';
import { releaseImages } from '../closing';

/** An encoder cannot be stopped halfway, so it waits until the choices have stopped changing. */
const PAUSE_MILLISECONDS = 200;
/** The view goes on reading the last result until the newest has taken its place. */
const RESULTS_KEPT = 2;

/** The real file for the current choices, made by the worker and decoded again. */
export class ExportPreview {
  /** The last one that succeeded. */
  result = $state.raw<Encoded & { readonly reference: string; readonly rendering: Rendering }>();
  problem = $state<string>();
  busy = $state(true);
  #references: string[] = [];

  constructor(private readonly workspace: Workspace) {}

  /** Returns a function that cancels it. */
  request(rendering: Rendering): () => void {
    const controller = new AbortController();
    const timer = setTimeout(
      () => void this.#encode(rendering, controller.signal),
      PAUSE_MILLISECONDS,
    );
    this.busy = true;
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }

  dispose(): void {
    this.#keep([]);
  }

  async #encode(rendering: Rendering, signal: AbortSignal): Promise<void> {
    try {
      this.result = { ...(await host.request('saving.preview', rendering, { signal })), rendering };
      this.problem = undefined;
      this.#keep([this.result.reference, ...this.#references].slice(0, RESULTS_KEPT));
    } catch (error) {
      if (signal.aborted) return;
      this.problem = explainError(withUsualStep(error, 'Choose other settings or another format.'));
    }
    this.busy = false;
  }

  #keep(references: string[]): void {
    const dropped = this.#references.filter((reference) => !references.includes(reference));
    this.#references = references;
    releaseImages(this.workspace, dropped).catch(toasts.report);
  }
}
