<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import { EASINGS } from '@shared/operations/declaring/keyframes';
  import { tracksOf, type Track } from '@shared/document/animation-edits';
  import type { OpenDocument } from '../../editor/open-document.svelte';
  import { operationOf } from '../../editor/operation-of.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import Select from '../../ui/Select.svelte';
  import { labelOf } from '../../ui/words';
  import { deleteKeyframe, setEasing } from './keyframe-actions';
  import Ruler from './Ruler.svelte';
  import { positionOf } from './scale';
  import TrackLane from './TrackLane.svelte';
  import Transport from './Transport.svelte';

  const EASING_OPTIONS = EASINGS.map((value) => ({ value, label: labelOf(value) }));

  let { open }: { open: OpenDocument } = $props();

  let chosen = $state.raw<{ readonly track: string; readonly frame: number }>();

  const keyOf = ({ stepId, name }: Track): string => `${stepId} ${name}`;
  const tracks = $derived(tracksOf(open.document, operationOf));
  /** Keyframes that a shortened animation no longer reaches stay in sight. */
  const span = $derived(
    Math.max(
      open.moment.frames,
      ...tracks.map(({ keyframes }) => (keyframes.at(-1)?.frame ?? 0) + 1),
    ),
  );
  const selection = $derived.by(() => {
    const track = tracks.find((candidate) => keyOf(candidate) === chosen?.track);
    const keyframe = track?.keyframes.find(({ frame }) => frame === chosen?.frame);
    return track && keyframe && { track, keyframe };
  });

  function select(track: Track, frame: number): void {
    chosen = { track: keyOf(track), frame };
    open.select(track.layerId, track.stepId);
    open.playback.pause();
    open.showFrame(frame);
  }

  $effect(() => {
    const { playback } = open;
    if (!playback.playing) return;
    let last = performance.now();
    let request = requestAnimationFrame(function advance(now) {
      request = requestAnimationFrame(advance);
      playback.advance(Math.max(0, now - last) / 1000);
      last = now;
    });
    return () => cancelAnimationFrame(request);
  });

  $effect(() => () => open.playback.pause());
</script>

<section aria-label="Timeline">
  <Transport {open}>
    {#if selection}
      {const { track, keyframe } = $derived(selection)}
      <span class="muted">Easing</span>
      <span class="easing" title="How the value moves from this keyframe to the next">
        <Select
          label="Easing"
          value={keyframe.easing ?? 'linear'}
          options={EASING_OPTIONS}
          onchange={(easing) => setEasing(open, track, keyframe, easing)}
        />
      </span>
      <IconButton
        icon={Trash}
        label="Delete Keyframe"
        onclick={() => deleteKeyframe(open, track, keyframe)}
      />
    {/if}
  </Transport>
  <div class="rows">
    <div class="row top"><span></span><Ruler {open} {span} /></div>
    {#each tracks as track (keyOf(track))}
      <div class="row">
        <button
          type="button"
          class={['truncate', { muted: track.stepId !== open.step?.id }]}
          title="On “{track.layerName}”"
          onclick={() => open.select(track.layerId, track.stepId)}
        >
          {track.label}
        </button>
        <TrackLane
          {open}
          {track}
          {span}
          selected={selection?.track === track ? selection.keyframe : undefined}
          onselect={(frame) => select(track, frame)}
        />
        <div class="playhead"><div style:left={positionOf(open.moment.frame, span)}></div></div>
      </div>
    {:else}
      <p class="muted">
        To animate a number, click the diamond beside it. Then go to another frame and change the
        number.
      </p>
    {/each}
  </div>
</section>

<style>
  section {
    flex: none;
    border-top: 1px solid var(--line);
  }
  .easing {
    display: flex;
    width: 104px;
  }
  /* A steady height, so that the picture does not jump when a track is added. */
  .rows {
    height: 100px;
    overflow: hidden auto;
    scrollbar-gutter: stable;
  }
  .row {
    position: relative;
    display: grid;
    grid-template-columns: 160px minmax(0, 1fr);
    padding-right: var(--space-4);
  }
  .top {
    position: sticky;
    top: 0;
    z-index: 2;
    background: var(--surface);
    box-shadow: inset 0 -1px var(--line);
  }
  button {
    padding: 0 var(--space-4) 0 var(--space-3);
    text-align: left;
  }
  .playhead {
    position: absolute;
    inset: 0;
    grid-column: 2 / 3;
    pointer-events: none;
  }
  .playhead div {
    position: absolute;
    width: 1px;
    height: 100%;
    background: var(--accent);
    translate: -50%;
  }
  p {
    padding: var(--space-5) var(--space-3) 0;
    text-align: center;
  }
</style>
