import type { OpenDocument } from '../../editor/open-document.svelte';
import { KernelDraft } from './kernel-draft.svelte';

/** Which kernel the panel shows. Drafts outlast it, so closing the panel loses no text. */
class KernelEditor {
  height = $state(280);
  #shown = $state.raw<KernelDraft>();
  #drafts = $state.raw<readonly KernelDraft[]>([]);

  shownFor(open: OpenDocument): KernelDraft | undefined {
    return this.#shown?.open === open && this.#shown.step ? this.#shown : undefined;
  }

  show(open: OpenDocument, stepId: string): void {
    const known = this.#drafts.find((draft) => draft.open === open && draft.stepId === stepId);
    this.#shown = known ?? new KernelDraft(open, stepId);
    if (!known) this.#drafts = [...this.#drafts, this.#shown];
  }

  /** The drafts whose text would be lost if the document closed. */
  unkeptIn(open: OpenDocument): KernelDraft[] {
    return this.#drafts.filter((draft) => draft.open === open && draft.unkept);
  }

  /** For a document that has closed. */
  forget(open: OpenDocument): void {
    this.#drafts = this.#drafts.filter((draft) => draft.open !== open);
    if (this.#shown?.open === open) this.hide();
  }

  hide(): void {
    this.#shown = undefined;
  }
}

export const kernelEditor = new KernelEditor();
