<script lang="ts">
  import type { Point } from '@shared/base/geometry/rect';
  import type { Spot } from '@shared/document/marks/paint';
  import { isRetouchStep, wordsFor, type RetouchStep } from '@shared/document/step';
  import { movedSpot, replaceSpot, trackOfSpot, type SpotEnd } from '@shared/editing/paint/spots';
  import { pictureToDocument } from '@shared/planning/point-mapping';
  import { isDeleteKey } from '../../../platform/keys';
  import Guides from '../overlay/Guides.svelte';
  import Handle from '../overlay/Handle.svelte';
  import type { HandleDrag } from '../overlay/handles';
  import type { ToolProps } from '../tool';
  import SpotOutline from './SpotOutline.svelte';

  /** Marks the spots of the selected step, or those that the tool in hand has made. */
  let { open, command }: ToolProps = $props();

  interface Shown {
    readonly step: RetouchStep;
    readonly spot: Spot;
  }

  let selectedId = $state<string>();

  const { layer, view } = $derived(open);
  const toDocument = $derived(pictureToDocument(layer, open.plan));
  const shown = $derived(
    (layer.visible && !open.playback.playing ? layer.steps : [])
      .filter(isRetouchStep)
      .filter(({ enabled }) => enabled)
      .filter(({ id, op }) => id === open.step?.id || command === `tool.${op}`)
      .flatMap((step) => step.spots.map((spot): Shown => ({ step, spot }))),
  );
  const selected = $derived(shown.find(({ spot }) => spot.id === selectedId));

  function onScreen(
    spot: Spot,
    end: SpotEnd,
  ): { points: Point[]; radius: number; dot: Point } | undefined {
    const track = toDocument && trackOfSpot(spot, end, toDocument);
    if (!track) return undefined;
    const points = track.points.map((point) => view.toScreen(point));
    return { points, radius: track.radius * view.scale, dot: view.toScreen(track.dot) };
  }

  function begin({ step, spot }: Shown, end: SpotEnd): HandleDrag {
    selectedId = spot.id;
    const matrix = toDocument;
    const address = { layerId: layer.id, stepId: step.id, spotId: spot.id };
    const label = `${wordsFor(step).title}: Move ${end === 'source' ? 'Source' : 'Target'}`;
    return {
      move(position) {
        const moved = matrix && movedSpot(spot, end, position, matrix);
        if (!moved) return;
        open.preview(label, (document) => replaceSpot(document, address, moved));
        open.changedLocally = true;
      },
      end: () => open.commit(),
      cancel: () => open.cancel(),
    };
  }

  function onkeydown(event: KeyboardEvent): void {
    const { target } = event;
    const onPicture = target instanceof Element && target.matches('body, [role=application]');
    if (!selected || !onPicture || open.moving) return;
    if (isDeleteKey(event)) {
      const { step, spot } = selected;
      const address = { layerId: layer.id, stepId: step.id, spotId: spot.id };
      open.edit(`${wordsFor(step).title}: Delete`, (document) =>
        replaceSpot(document, address, undefined),
      );
    } else if (event.key !== 'Escape') return;
    selectedId = undefined;
    event.preventDefault();
  }
</script>

<!-- A press on a dot does not get this far. -->
<svelte:window
  onkeydowncapture={onkeydown}
  onpointerdown={({ target }) => {
    if (target instanceof Element && target.closest('[role=application]')) selectedId = undefined;
  }}
/>

{#if selected}
  {const target = $derived(onScreen(selected.spot, 'target'))}
  {const source = $derived(onScreen(selected.spot, 'source'))}
  {#if target && source}
    <Guides>
      <path
        d="M{source.dot.x} {source.dot.y}L{target.dot.x} {target.dot.y}"
        stroke-dasharray="4 4"
      />
    </Guides>
    <SpotOutline points={source.points} radius={source.radius} color="var(--accent)" />
    <SpotOutline points={target.points} radius={target.radius} color="#fff" />
  {/if}
{/if}
{#each shown as item (item.spot.id)}
  {const at = $derived(onScreen(item.spot, 'target')?.dot)}
  {#if at}<Handle
      {open}
      name="spot"
      {at}
      cursor="move"
      round
      begin={() => begin(item, 'target')}
    />{/if}
{/each}
{#if selected}
  {const at = $derived(onScreen(selected.spot, 'source')?.dot)}
  {#if at}<Handle
      {open}
      name="spot-source"
      {at}
      cursor="move"
      begin={() => begin(selected, 'source')}
    />{/if}
{/if}
