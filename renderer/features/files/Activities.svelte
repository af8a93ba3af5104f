<script lang="ts">
  import Button from '../../ui/Button.svelte';
  import ProgressBar from '../../ui/ProgressBar.svelte';
  import { activities } from '../../editor/activities.svelte';

  // Writing has no progress while a question about it is open.
  const shown = $derived(
    activities.running.filter(({ kind, fraction }) => kind === 'reading' || fraction !== undefined),
  );
</script>

<ul aria-label="Work in progress">
  {#each shown as activity (activity)}
    <li class="popover">
      <div>
        <p class="truncate" role="status" title={activity.label}>{activity.label}…</p>
        {#if activity.fraction !== undefined}
          <ProgressBar label={activity.label} value={activity.fraction} />
        {/if}
      </div>
      <Button onclick={() => activity.controller.abort()}>Cancel</Button>
    </li>
  {/each}
</ul>

<style>
  li {
    align-items: center;
    /* Quick work is over before it would show. */
    animation: appear 150ms 400ms backwards;
  }
  div {
    display: grid;
    flex: 1;
    gap: var(--space-1);
    min-width: 0;
  }
</style>
