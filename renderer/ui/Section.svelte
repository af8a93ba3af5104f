<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    /** At the end of the heading. */
    actions?: Snippet;
    /** Lets rows reach the edges. */
    flush?: boolean;
    children: Snippet;
  }

  let { title, actions, flush = false, children }: Props = $props();
</script>

<section aria-label={title}>
  <header>
    <h2 class="truncate">{title}</h2>
    {@render actions?.()}
  </header>
  <div class={{ padded: !flush }}>{@render children()}</div>
</section>

<style>
  section {
    padding-bottom: var(--space-3);
  }
  section:not(:first-child) {
    border-top: 1px solid var(--line);
  }
  header {
    display: flex;
    align-items: center;
    gap: 2px;
    height: var(--bar-height);
    padding: 0 var(--space-2) 0 var(--space-3);
  }
  h2 {
    flex: 1;
    font-weight: 600;
  }
  .padded {
    padding: 0 var(--space-3);
  }
  div :global(input[type='text']) {
    width: 100%;
  }
</style>
