<script lang="ts">
  import type { Engine } from '@shared/engine/engine';
  import type { Size } from '@shared/base/geometry/rect';
  import type { Plan } from '@shared/imaging/plans/plan';
  import type { Camera } from '@shared/view/camera';
  import type { ViewState } from '@shared/view/viewer';
  import { toasts } from '../../../ui/toasts.svelte';
  import Screen from '../../viewport/Screen.svelte';

  interface Props {
    label: string;
    engine: Engine | undefined;
    plan: Plan | undefined;
    camera: Camera;
    /** In device pixels. */
    onresize?(size: Size): void;
  }

  let { label, engine, plan, camera, onresize }: Props = $props();

  const view = $state({
    size: { width: 0, height: 0 },
    pixelRatio: 1,
    state: 'previewing' as ViewState,
    get camera(): Camera {
      return camera;
    },
  });
  const open = {
    view,
    moving: false,
    get plan(): Plan | undefined {
      return plan;
    },
  };
  $effect(() => onresize?.(view.size));
</script>

<figure data-view-state={view.state}>
  {#if engine}
    {#key engine}
      <Screen
        {open}
        {engine}
        onerror={(error) => error && !engine.failure && toasts.report(error)}
      />
    {/key}
  {/if}
  <figcaption>{label}</figcaption>
</figure>

<style>
  figure {
    position: relative;
    margin: 0;
  }
  figcaption {
    position: absolute;
    top: var(--space-2);
    left: var(--space-2);
    padding: 2px var(--space-2);
    border-radius: var(--radius);
    background: #000000b0;
    color: #ffffff;
  }
</style>
