import { resources } from '../../../platform/images';
import { toasts } from '../../../ui/toasts.svelte';

class Installed {
  #families = $state.raw<readonly string[]>([]);
  #asked = false;

  /** Empty until the system has answered. */
  get families(): readonly string[] {
    if (!this.#asked)
      resources.fonts.families().then((found) => (this.#families = found), toasts.report);
    this.#asked = true;
    return this.#families;
  }
}

export const installed = new Installed();
