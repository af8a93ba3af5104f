import { mount, unmount, type Component } from 'svelte';

export interface Answering<Answer> {
  /** Closes the dialog. Without an answer, it was cancelled. */
  onclose(answer?: Answer): void;
}

/** Shows a component that wraps `Dialog`, and resolves with its answer. `signal` cancels it. */
export function showDialog<Props extends object, Answer>(
  dialog: Component<Props & Answering<Answer>>,
  props: Props,
  signal?: AbortSignal,
): Promise<Answer | undefined> {
  if (signal?.aborted) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    const cancel = (): void => onclose();
    const onclose = (answer?: Answer): void => {
      signal?.removeEventListener('abort', cancel);
      resolve(unmount(shown).then(() => answer));
    };
    signal?.addEventListener('abort', cancel);
    const shown = mount(dialog, { target: document.body, props: { ...props, onclose } });
  });
}
