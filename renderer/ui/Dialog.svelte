<script lang="ts">
  import { Dialog } from 'bits-ui';
  import { onMount, type Snippet } from 'svelte';
  import { toasts } from './toasts.svelte';

  /** It is open for as long as it is in the page. */
  interface Props {
    title: string;
    width?: number;
    /** It leaves the picture in sight, because that shows what it would do. */
    aside?: boolean;
    /** Escape was pressed. */
    onclose(): void;
    /** Enter was pressed in a field. */
    onaccept?: (() => void) | undefined;
    children: Snippet;
    /** The buttons, the main one last. */
    actions?: Snippet;
  }

  let { title, width = 400, aside = false, onclose, onaccept, children, actions }: Props = $props();

  onMount(() => toasts.makeWayForDialog());

  function onkeydown(event: KeyboardEvent): void {
    if (!onaccept || event.key !== 'Enter' || !(event.target as Element).matches('input, select'))
      return;
    event.preventDefault();
    onaccept();
  }
</script>

<Dialog.Root bind:open={() => true, onclose}>
  <Dialog.Portal>
    <div class={['shade', { aside }]}></div>
    <Dialog.Content interactOutsideBehavior="ignore">
      {#snippet child({ props })}
        <div {...props} class={['dialog popover', { aside }]} style:width="{width}px">
          <Dialog.Title level={2}><span class="title">{title}</span></Dialog.Title>
          <div class="body" role="presentation" {onkeydown}>{@render children()}</div>
          {#if actions}<footer>{@render actions()}</footer>{/if}
        </div>
      {/snippet}
    </Dialog.Content>
  </Dialog.Portal>
</Dialog.Root>

<style>
  .shade {
    position: fixed;
    inset: 0;
    z-index: 20;
    background: light-dark(#00000030, #00000066);
  }
  .dialog {
    --label-width: 96px;
    position: fixed;
    inset: 0;
    z-index: 20;
    display: flex;
    flex-direction: column;
    max-width: calc(100vw - var(--space-6));
    height: fit-content;
    max-height: calc(100vh - var(--space-6));
    margin: auto;
  }
  .shade.aside {
    background: none;
  }
  .dialog.aside {
    margin-right: var(--space-3);
  }
  .title {
    display: block;
    padding: var(--space-4) var(--space-4) var(--space-2);
    font-size: var(--font-title);
    font-weight: 600;
  }
  .body {
    padding: var(--space-1) var(--space-4) var(--space-4);
    overflow-y: auto;
  }
  footer {
    display: flex;
    justify-content: flex-end;
    gap: var(--space-2);
    padding: var(--space-3) var(--space-4);
    border-top: 1px solid var(--line);
  }
</style>
