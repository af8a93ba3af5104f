<script lang="ts">
  import Ruler from '@lucide/svelte/icons/ruler';
  import type { OpenDocument } from '../../editor/open-document.svelte';
  import Button from '../../ui/Button.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import NumberField from '../../ui/NumberField.svelte';
  import Select from '../../ui/Select.svelte';
  import { labelOf } from '../../ui/words';
  import Option from '../options/Option.svelte';
  import { cropSession, MAX_ANGLE } from './crop-session.svelte';

  const RATIOS = ['1:1', '5:4', '4:3', '3:2', '16:9', '4:5', '3:4', '2:3', '9:16'];
  const PRESETS = ['free', 'original', ...RATIOS].map((value) => ({
    value,
    label: labelOf(value),
  }));
  /** Where Enter and Escape have no meaning of their own. */
  const IDLE =
    'body, [role=application], [aria-label=Tools] [aria-pressed=true], [aria-label="Aspect ratio"]';

  let { open }: { open: OpenDocument } = $props();

  const crop = $derived(cropSession.current(open));
  const changes = $derived(cropSession.changes(open));

  function onkeydown(event: KeyboardEvent): void {
    if (!(event.target instanceof Element) || !event.target.matches(IDLE)) return;
    if (event.key === 'Escape') cropSession.discard(open);
    if (event.key !== 'Enter') return;
    event.preventDefault();
    cropSession.apply(open);
  }
</script>

<svelte:window {onkeydown} />

<Option label="Ratio" width={84}>
  <Select
    label="Aspect ratio"
    value={cropSession.preset}
    options={PRESETS}
    onchange={(preset) => cropSession.choosePreset(open, preset)}
  />
</Option>
<Option label="Straighten" width={60}>
  <NumberField
    label="Straighten"
    unit="°"
    step={0.1}
    min={-MAX_ANGLE}
    max={MAX_ANGLE}
    value={crop?.angle}
    onchange={(angle) => cropSession.turn(open, angle)}
  />
</Option>
<IconButton
  icon={Ruler}
  label="Straighten Along a Line"
  pressed={cropSession.levelling}
  onclick={() => (cropSession.levelling = !cropSession.levelling)}
/>
<output class="figures" aria-label="Cropped size">
  {crop?.frame.width} × {crop?.frame.height}
</output>
<Button disabled={!changes} onclick={() => cropSession.discard(open)}>Reset</Button>
<Button variant="primary" disabled={!changes} onclick={() => cropSession.apply(open)}>Apply</Button>

<style>
  output {
    flex: none;
    min-width: 76px;
    text-align: center;
  }
</style>
