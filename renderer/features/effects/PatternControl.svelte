<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import X from '@lucide/svelte/icons/x';
  import { MAX_PATTERN_SCALE, MIN_PATTERN_SCALE, type Pattern } from '@shared/pixels/color/pattern';
  import Button from '../../ui/Button.svelte';
  import Field from '../../ui/Field.svelte';
  import { reportingAs } from '../../ui/gestures';
  import IconButton from '../../ui/IconButton.svelte';
  import PercentField from '../../ui/PercentField.svelte';
  import SliderField from '../../ui/SliderField.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import type { Gesture } from '../../ui/types';
  import { chooseImages } from '../importing/import-images';

  interface Props extends Gesture<Pattern | null> {
    label: string;
    description: string | undefined;
    value: Pattern | null;
  }

  let { label, description, value, ...gesture }: Props = $props();

  async function choose(): Promise<void> {
    const [chosen] = await chooseImages('Choose a Picture to Repeat');
    if (!chosen) return;
    const tiling = value ?? { scale: 1, angle: 0, offset: { x: 0, y: 0 } };
    gesture.onchange({ ...tiling, source: chosen.reference, name: chosen.name });
  }

  const onclick = (): Promise<unknown> => choose().catch(toasts.report);
</script>

<Field {label} {description}>
  {#if value}
    <span class="truncate" title={value.name}>{value.name}</span>
    <IconButton icon={FolderOpen} label="Choose another picture…" {onclick} />
    <IconButton icon={X} label="Remove the pattern" onclick={() => gesture.onchange(null)} />
  {:else}
    <Button icon={FolderOpen} {onclick}>Choose a Picture…</Button>
  {/if}
</Field>
{#if value}
  {const pattern = $derived(value)}
  <Field label="Scale">
    <PercentField
      label="Scale"
      value={pattern.scale}
      min={MIN_PATTERN_SCALE}
      max={MAX_PATTERN_SCALE}
      range={[0.1, 4]}
      {...reportingAs(gesture, (scale: number) => ({ ...pattern, scale }))}
    />
  </Field>
  <Field label="Angle">
    <SliderField
      label="Angle"
      value={pattern.angle}
      min={-180}
      max={180}
      unit="°"
      {...reportingAs(gesture, (angle: number) => ({ ...pattern, angle }))}
    />
  </Field>
{/if}

<style>
  span {
    flex: 1;
  }
</style>
