<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import IconButton from './IconButton.svelte';
  import { takesText } from '../platform/keys';
  import Notice from './Notice.svelte';
  import { toasts } from './toasts.svelte';

  /** `children` is another list of pop-ups, which stands above the messages. */
  let { children }: { children?: Snippet } = $props();

  function onkeydown({ key, defaultPrevented, target }: KeyboardEvent): void {
    if (key === 'Escape' && !defaultPrevented && !takesText(target)) {
      toasts.dismiss(toasts.shown.at(-1));
    }
  }
</script>

<svelte:window {onkeydown} />

<div>
  {#if !toasts.dialogIsOpen}{@render children?.()}{/if}
  <ul aria-label="Messages">
    {#each toasts.shown as toast (toast)}
      <li class="popover">
        <Notice kind={toast.kind}>{toast.message}</Notice>
        <IconButton
          icon={X}
          label="Dismiss"
          title="Dismiss (Esc)"
          onclick={() => toasts.dismiss(toast)}
        />
      </li>
    {/each}
  </ul>
</div>

<style>
  div {
    position: fixed;
    bottom: var(--toasts-bottom, var(--bar-height));
    left: var(--toasts-middle, 50%);
    z-index: 40;
    width: 440px;
    translate: -50%;
    pointer-events: none;
  }
  div :global(li) {
    display: flex;
    gap: var(--space-2);
    margin-top: var(--space-2);
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-3);
    pointer-events: auto;
  }
</style>
