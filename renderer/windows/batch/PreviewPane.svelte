<script lang="ts">
  import type { Point } from '@shared/base/geometry/rect';
  import { formatBytes } from '@shared/base/strings/quantities';
  import Notice from '../../ui/Notice.svelte';
  import { showing } from './pictures';
  import type { Preview } from './previews.svelte';

  interface Props {
    title: string;
    preview: Preview;
    bytes: number | undefined;
    /** With it, the picture is at 100%, with this point in the middle. In fractions of its sides. */
    centre: Point | undefined;
    onmove(centre: Point): void;
  }

  let { title, preview, bytes, centre, onmove }: Props = $props();

  const { shown, busy, problem } = $derived(preview);
  let pane = $state<HTMLElement>();
  let leads = false;

  $effect(() => {
    if (!pane || !centre || !shown || leads) return;
    pane.scrollTo(
      centre.x * pane.scrollWidth - pane.clientWidth / 2,
      centre.y * pane.scrollHeight - pane.clientHeight / 2,
    );
  });

  /** Only the pane that is being moved moves the other, or each would hold the other back. */
  function onscroll(): void {
    if (!pane || !centre || !leads) return;
    onmove({
      x: (pane.scrollLeft + pane.clientWidth / 2) / pane.scrollWidth,
      y: (pane.scrollTop + pane.clientHeight / 2) / pane.scrollHeight,
    });
  }
</script>

<figure aria-label={title} aria-busy={busy}>
  <figcaption>
    <span class="truncate">{title}</span>
    <span class="muted figures" data-bytes={busy || problem ? undefined : bytes}>
      {#if busy}
        Updating…
      {:else if shown && !problem}
        {shown.width} × {shown.height} · {bytes === undefined ? 'not encoded' : formatBytes(bytes)}
      {/if}
    </span>
  </figcaption>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div
    bind:this={pane}
    role="group"
    aria-label="{title}, picture"
    class={{ whole: centre && !problem }}
    tabindex={centre || problem ? 0 : undefined}
    {onscroll}
    onpointerenter={() => (leads = true)}
    onpointerleave={() => (leads = false)}
    onkeydowncapture={() => (leads = true)}
    onblur={() => (leads = false)}
    onpointerdown={(event) => centre && !problem && pane?.setPointerCapture(event.pointerId)}
    onpointermove={({ buttons, movementX, movementY }) =>
      buttons && centre && pane?.scrollBy(-movementX, -movementY)}
  >
    {#if problem}
      <Notice kind="error">{problem}</Notice>
    {:else if shown}
      <img
        alt={title}
        draggable="false"
        style:--aspect={shown.width / shown.height}
        style:--width="{shown.width / devicePixelRatio}px"
        {@attach showing(shown.blob)}
      />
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
    white-space: nowrap;
  }
  .truncate {
    font-weight: 600;
  }
  div {
    display: grid;
    flex: 1;
    place-items: safe center;
    overflow: hidden auto;
    overflow-wrap: anywhere;
    container-type: size;
  }
  img {
    width: min(100cqw, 100cqh * var(--aspect));
    aspect-ratio: var(--aspect);
    background: var(--checkerboard);
  }
  .whole {
    overflow: auto;
    scrollbar-width: none;
    cursor: grab;
  }
  .whole img {
    width: var(--width);
  }
</style>
