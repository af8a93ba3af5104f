import type { Notice } from '@shared/base/notices';
import { explain, isAbort } from '@shared/base/errors';
import { explainError } from './explain-error';

interface Toast {
  readonly kind: 'info' | 'error';
  readonly message: string;
  /** The grant of the file that it is about. */
  readonly grant?: string | undefined;
}

const INFO_MILLISECONDS = 6000;
const MILLISECONDS_PER_LETTER = 80;
const MOST_SHOWN = 4;

class Toasts {
  #all = $state.raw<readonly Toast[]>([]);
  /** Those from before the dialog that is open. */
  #waiting = $state.raw<readonly Toast[]>();

  readonly shown = $derived(this.#all.filter((toast) => !this.#waiting?.includes(toast)));

  get dialogIsOpen(): boolean {
    return this.#waiting !== undefined;
  }

  /** It goes by itself. */
  inform(message: string): void {
    const toast = this.#show({ kind: 'info', message });
    const reading = message.length * MILLISECONDS_PER_LETTER;
    setTimeout(() => this.dismiss(toast), Math.max(INFO_MILLISECONDS, reading));
  }

  /** What was lost in reading or writing a file. It stays until that is closed, or is dismissed. */
  listLosses(heading: string, losses: readonly Notice[], grant: string | undefined): void {
    if (losses.length === 0) return;
    const message = [heading, ...losses.map((loss) => `• ${explain(loss, 'window')}`)].join('\n');
    this.#show({ kind: 'info', message, grant });
  }

  /** It stays until it is dismissed. Work that the user cancelled is no error. */
  readonly report = (error: unknown): void => {
    if (!isAbort(error)) this.#show({ kind: 'error', message: explainError(error) });
  };

  dismiss(toast: Toast | undefined): void {
    this.#all = this.#all.filter((other) => other !== toast);
  }

  dismissAbout(grant: string): void {
    this.#all = this.#all.filter((toast) => toast.grant !== grant);
  }

  /** Hides what is showing, which would cover a dialog's buttons. The result brings it back. */
  makeWayForDialog(): () => void {
    const waiting = (this.#waiting = [...this.#all]);
    return () => {
      if (this.#waiting === waiting) this.#waiting = undefined;
    };
  }

  #show(toast: Toast): Toast {
    const others = this.#all.filter(({ message }) => message !== toast.message);
    this.#all = [...others, toast];
    // An error is the last to give way.
    if (others.length >= MOST_SHOWN) {
      this.dismiss(others.find(({ kind }) => kind === 'info') ?? others[0]);
    }
    return toast;
  }
}

export const toasts = new Toasts();
