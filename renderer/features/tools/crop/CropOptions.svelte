<script lang="ts">
  import Ruler from '@lucide/svelte/icons/ruler';
  import { MAX_STRAIGHTENING } from '@shared/editing/cropping';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import Button from '../../../ui/Button.svelte';
  import IconButton from '../../../ui/IconButton.svelte';
  import Select from '../../../ui/Select.svelte';
  import { labelOf } from '../../../ui/words';
  import NumberOption from '../options/NumberOption.svelte';
  import Option from '../options/Option.svelte';
  import { cropSession } from './crop-session.svelte';

  const RATIOS = ['1:1', '5:4', '4:3', '3:2', '16:9', '4:5', '3:4', '2:3', '9:16'];
  const PRESETS = ['free', 'original', ...RATIOS].map((value) => ({
    value,
    label: labelOf(value),
  }));
  const SIDES = [
    { side: 'width', caption: 'W' },
    { side: 'height', caption: 'H' },
  ] as const;

  let { open }: { open: OpenDocument } = $props();

  const crop = $derived(cropSession.current(open));
  const changes = $derived(cropSession.changes(open));

  /** The list keeps the focus once a ratio is chosen, and Enter is then meant for the crop. */
  function onkeydown(event: KeyboardEvent): void {
    if (event.target instanceof HTMLSelectElement && cropSession.finishOn(open, event))
      event.preventDefault();
  }
</script>

<div role="presentation" {onkeydown}>
  <Option label="Ratio" width={84}>
    <Select
      label="Aspect ratio"
      value={cropSession.presetFor(open)}
      options={PRESETS}
      onchange={(preset) => cropSession.choosePreset(open, preset)}
    />
  </Option>
</div>
<div>
  {#each SIDES as { side, caption } (side)}
    <NumberOption
      {caption}
      width={52}
      label="Crop {side}"
      integer
      min={1}
      value={crop?.box[side]}
      onchange={(length) => cropSession.resize(open, side, length)}
    />
  {/each}
</div>
<div>
  <NumberOption
    caption="Straighten"
    width={60}
    label="Straighten"
    unit="°"
    step={0.1}
    min={-MAX_STRAIGHTENING}
    max={MAX_STRAIGHTENING}
    value={crop?.angle}
    onchange={(angle) => cropSession.turn(open, angle)}
  />
  <IconButton
    icon={Ruler}
    label="Straighten Along a Line"
    pressed={cropSession.levelling}
    onclick={() => cropSession.toggleLevelling()}
  />
</div>
<div>
  <Button disabled={!cropSession.cuts(open)} onclick={() => cropSession.uncrop(open)}>Reset</Button>
  <Button variant="primary" disabled={!changes} onclick={() => cropSession.apply(open)}>
    Apply
  </Button>
</div>

<style>
  div {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
  }
</style>
