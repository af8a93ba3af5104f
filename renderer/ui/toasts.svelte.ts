import type { Notice } from '@shared/base/notices';
import { explain, isAbort } from '@shared/base/errors';
import { explainError } from './explain-error';

interface Toast {
  readonly kind: 'info' | 'error';
  readonly message: string;
  /** The id of the document that it shows with. Without one, it always shows. */
  readonly about?: string | undefined;
}

const INFO_MILLISECONDS = 6000;
const MILLISECONDS_PER_LETTER = 80;
const MOST_SHOWN = 4;

function showsWith({ about }: Toast, document: string | undefined): boolean {
  return about === undefined || about === document;
}

class Toasts {
  #all = $state.raw<readonly Toast[]>([]);
  /** Those from before the dialog that is open. */
  #waiting = $state.raw<readonly Toast[]>();

  /** The id of the document that is in front. */
  front = $state<string>();

  readonly shown = $derived(
    this.#all.filter((toast) => showsWith(toast, this.front) && !this.#waiting?.includes(toast)),
  );

  get dialogIsOpen(): boolean {
    return this.#waiting !== undefined;
  }

  /** It goes by itself. */
  inform(message: string): void {
    const toast = this.#show({ kind: 'info', message });
    const reading = message.length * MILLISECONDS_PER_LETTER;
    setTimeout(() => this.dismiss(toast), Math.max(INFO_MILLISECONDS, reading));
  }

  /** What was lost in reading or writing a file. It stays until it is dismissed, or its document closed. */
  listLosses(heading: string, losses: readonly Notice[], about: string | undefined): void {
    if (losses.length === 0) return;
    const message = [heading, ...losses.map((loss) => `• ${explain(loss, 'window')}`)].join('\n');
    this.#show({ kind: 'info', message, about });
  }

  /** It stays until it is dismissed. Work that the user cancelled is no error. */
  readonly report = (error: unknown): void => {
    if (!isAbort(error)) this.#show({ kind: 'error', message: explainError(error) });
  };

  dismiss(toast: Toast | undefined): void {
    this.#all = this.#all.filter((other) => other !== toast);
  }

  dismissAbout(document: string): void {
    this.#all = this.#all.filter((toast) => toast.about !== document);
  }

  /** Hides what is showing, which would cover a dialog's buttons. The result brings it back. */
  makeWayForDialog(): () => void {
    const waiting = (this.#waiting = [...this.#all]);
    return () => {
      if (this.#waiting === waiting) this.#waiting = undefined;
    };
  }

  #show(toast: Toast): Toast {
    const earlier = this.#all.filter(
      ({ message, about }) => message !== toast.message || about !== toast.about,
    );
    this.#all = [...earlier, toast];
    const others = earlier.filter((other) => showsWith(other, toast.about ?? this.front));
    // An error is the last to give way.
    if (others.length >= MOST_SHOWN) {
      this.dismiss(others.find(({ kind }) => kind === 'info') ?? others[0]);
    }
    return toast;
  }
}

export const toasts = new Toasts();
