<script lang="ts">
  import { isAbort } from '@shared/base/errors';
  import { host } from '../../platform/bridge';
  import { explainError, withUsualStep } from '../../ui/explain-error';
  import Notice from '../../ui/Notice.svelte';
  import { pngBlob, showing, Turns } from './pictures';

  interface Props {
    title: string;
    input: string;
    /** Changes when the file does. */
    version: number;
    recipe: string;
    /** What to do if there is no picture. */
    nextStep: string;
    problem?: string | undefined;
  }

  let { title, input, version, recipe, nextStep, problem = $bindable() }: Props = $props();

  const SIDE = Math.round(480 * devicePixelRatio);
  const turns = new Turns();
  let shown = $state.raw<{ blob: Blob; width: number; height: number }>();
  let busy = $state(false);

  $effect(() => {
    void version;
    const request = { input, recipe, side: SIDE };
    const controller = new AbortController();
    const { signal } = controller;
    busy = true;
    turns
      .take(signal, () => host.request('batch.preview', request))
      // A result that is already out of date is still shown, so that a drag has feedback.
      .then(({ png, ...size }) => {
        shown = { blob: pngBlob(png), ...size };
        problem = undefined;
      })
      .catch((error: unknown) => {
        if (!isAbort(error)) problem = explainError(withUsualStep(error, nextStep));
      })
      .finally(() => signal.aborted || (busy = false));
    return () => controller.abort();
  });
</script>

<figure aria-label={title} aria-busy={busy}>
  <figcaption>
    <span class="truncate">{title}</span>
    <span class="muted figures">
      {#if busy}Updating…{:else if shown && !problem}{shown.width} × {shown.height}{/if}
    </span>
  </figcaption>
  <div>
    {#if problem}
      <Notice kind="error">{problem}</Notice>
    {:else if shown}
      <img alt={title} style:--aspect={shown.width / shown.height} {@attach showing(shown.blob)} />
    {/if}
  </div>
</figure>

<style>
  figure {
    display: flex;
    flex-direction: column;
    margin: 0;
  }
  figcaption {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: var(--space-2);
    height: var(--bar-height);
  }
  .truncate {
    font-weight: 600;
  }
  div {
    display: grid;
    flex: 1;
    place-items: center;
    overflow: hidden;
    overflow-wrap: anywhere;
    container-type: size;
  }
  img {
    width: min(100cqw, 100cqh * var(--aspect));
    aspect-ratio: var(--aspect);
    background: var(--checkerboard);
  }
</style>
