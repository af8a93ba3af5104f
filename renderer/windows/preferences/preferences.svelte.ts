import type { Choices, PreferencesDescription } from '@shared/protocol/preferences';
import { host } from '../../platform/bridge';
import { toasts } from '../../ui/toasts.svelte';

/** What the window shows. Main holds the settings, and every change is stored as it is made. */
export class Preferences {
  state: PreferencesDescription;
  #latest = 0;

  private constructor(first: PreferencesDescription) {
    this.state = $state.raw(first);
    host.on('preferences.changed', () => this.refresh());
  }

  static async load(): Promise<Preferences> {
    return new Preferences(await host.request('preferences.describe', undefined));
  }

  refresh(): void {
    const turn = ++this.#latest;
    host.request('preferences.describe', undefined).then((state) => {
      // An older answer would undo what has been chosen since.
      if (turn === this.#latest) this.state = state;
    }, toasts.report);
  }

  choose(changes: Partial<Choices>): void {
    const choices = { ...this.state.choices, ...changes };
    this.#latest++;
    this.state = { ...this.state, choices };
    host.request('preferences.choose', choices).catch(toasts.report);
  }

  run(action: 'chooseScratch' | 'resetScratch' | 'restart'): void {
    host.request(`preferences.${action}`, undefined).catch(toasts.report);
  }
}
