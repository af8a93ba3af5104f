<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { findCommand } from '@shared/commands/table';
  import { BITS_PER_SAMPLE } from '@shared/pixels/pixels';
  import type { OpenDocument } from '../../editor/open-document.svelte';
  import { runCommand } from '../../platform/commands.svelte';
  import { gpu } from '../../platform/gpu.svelte';
  import Menu from '../../ui/Menu.svelte';

  let { open }: { open: OpenDocument | undefined } = $props();

  const ZOOM_ITEMS = (['view.zoomIn', 'view.zoomOut', 'view.fit', 'view.actualSize'] as const).map(
    (id) => ({
      label: findCommand(id)?.label ?? id,
      run: () => runCommand(id),
    }),
  );

  const adapter = $derived.by(() => {
    const { state } = gpu;
    if (state.status !== 'ready')
      return state.status === 'starting' ? 'Starting the GPU…' : 'No GPU';
    return `${state.software ? 'Software rendering' : 'GPU'}: ${state.name}`;
  });

  const percent = (zoom: number): string => `${Number((zoom * 100).toFixed(zoom < 0.1 ? 1 : 0))}%`;
</script>

<footer class="muted figures" aria-label="Status">
  {#if open?.plan}
    {const { depth, space } = $derived(open.document)}
    <Menu items={ZOOM_ITEMS}>
      {#snippet trigger(props)}
        <button type="button" {...props} title="Zoom">
          {percent(open.view.camera.zoom)}<ChevronDown />
        </button>
      {/snippet}
    </Menu>
    <span>{open.plan.width} × {open.plan.height} px</span>
    <span class="truncate">{BITS_PER_SAMPLE[depth]}-bit · {space.name}</span>
  {/if}
  <span class="activity">
    {#if open && !open.moving && (open.planning || open.view.state !== 'at-rest')}<span>
        Refining…
      </span>{/if}
  </span>
  <span>{adapter}</span>
</footer>

<style>
  footer {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-4);
    height: var(--control-height);
    padding: 0 var(--space-3) 0 var(--space-1);
    border-top: 1px solid var(--line);
    font-size: var(--font-small);
    white-space: nowrap;
  }
  button {
    display: flex;
    align-items: center;
    justify-content: space-between;
    min-width: 64px;
    padding: 2px var(--space-1) 2px var(--space-2);
    border-radius: var(--radius);
    color: var(--text);
  }
  button:hover {
    background: var(--hover);
  }
  button :global(.lucide) {
    width: 12px;
  }
  .activity {
    flex: 1;
    text-align: right;
  }
  /* Quick work finishes before the word shows, so it does not flicker. */
  .activity span {
    animation: appear 0s 0.5s backwards;
  }
</style>
