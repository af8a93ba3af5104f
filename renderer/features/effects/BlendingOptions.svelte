<script lang="ts">
  import { KNOCKOUTS, type Styling } from '@shared/document/effects/styling';
  import {
    COLOR_CHANNELS,
    edgesOf,
    RANGE_CHANNELS,
    RANGE_SUBJECTS,
    rangesOf,
  } from '@shared/pixels/color/blend-limits';
  import type { BlendRange, RangeEdges } from '@shared/pixels/color/blend-limits';
  import Checkbox from '../../ui/Checkbox.svelte';
  import Field from '../../ui/Field.svelte';
  import { reportingAs } from '../../ui/gestures';
  import Section from '../../ui/Section.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import type { Gesture } from '../../ui/types';
  import { labelOf } from '../../ui/words';
  import BlendRangeControl from './BlendRangeControl.svelte';

  interface Props {
    styling: Styling;
    /** An adjustment has no outline to knock out or to clip to. */
    hasOutline: boolean;
    hasMask: boolean;
    /** The label names the change for the history. */
    gesture(label: string): Gesture<Partial<Styling>>;
  }

  const SUBJECTS = { own: 'This layer', below: 'Layers below' };
  const COLORS = { gray: 'white', red: 'red', green: 'lime', blue: 'blue' };

  let { styling, hasOutline, hasMask, gesture }: Props = $props();

  let chosen = $state<BlendRange['channel']>();
  const channel = $derived(chosen ?? styling.blendIf?.[0]?.channel ?? 'gray');

  function withEdges(of: BlendRange['of'], edges: RangeEdges): Partial<Styling> {
    // Or putting the last range of a channel back would turn to another.
    chosen = channel;
    const isIt = (place: Omit<BlendRange, 'edges'>): boolean =>
      place.of === of && place.channel === channel;
    return { blendIf: rangesOf((place) => (isIt(place) ? edges : edgesOf(styling, place))) };
  }

  function setChannel(name: (typeof COLOR_CHANNELS)[number], on: boolean): void {
    const skips = COLOR_CHANNELS.filter((one) =>
      one === name ? !on : styling.skips?.includes(one),
    );
    gesture('Blended Channels').onchange({ skips: skips.length > 0 ? skips : undefined });
  }

  function setKnockout(name: string): void {
    const knockout = KNOCKOUTS.find((kind) => kind === name);
    const sparesLowest = knockout && (styling.knockout ? styling.sparesLowest : true);
    gesture('Knockout').onchange({ knockout, sparesLowest });
  }
</script>

<Section title="Blending Options">
  <Field
    label="Blend if"
    description="The layer shows only where this channel is between the handles."
  >
    <Segmented
      label="Blend if"
      value={channel}
      options={RANGE_CHANNELS.map((value) => ({ value, label: labelOf(value) }))}
      onchange={(name) => (chosen = name)}
    />
  </Field>
  {#each RANGE_SUBJECTS as of (of)}
    <BlendRangeControl
      label={SUBJECTS[of]}
      color={COLORS[channel]}
      value={edgesOf(styling, { of, channel })}
      {...reportingAs(gesture('Blend If'), (edges: RangeEdges) => withEdges(of, edges))}
    />
  {/each}
  <Field label="Channels" description="The channels that the layer changes.">
    <div class="channels">
      {#each COLOR_CHANNELS as name (name)}
        <Checkbox
          label={labelOf(name)}
          checked={!styling.skips?.includes(name)}
          onchange={(on) => setChannel(name, on)}
        />
      {/each}
    </div>
  </Field>
  {#if hasOutline}
    <Field
      label="Knockout"
      description="Cuts the layer’s outline out of the layers below. Lower the fill opacity to see through."
    >
      <Segmented
        label="Knockout"
        value={styling.knockout ?? 'none'}
        options={['none', ...KNOCKOUTS].map((value) => ({ value, label: labelOf(value) }))}
        onchange={setKnockout}
      />
    </Field>
    {#if styling.knockout}
      <div>
        <Checkbox
          label="Stop at the lowest layer"
          checked={styling.sparesLowest === true}
          onchange={(on) => gesture('Knockout').onchange({ sparesLowest: on || undefined })}
        />
      </div>
    {/if}
    <div title="Overlays, satin and inner glow take on the layer’s blend mode and fill opacity.">
      <Checkbox
        label="Blend interior effects as a group"
        checked={styling.groupsInterior}
        onchange={(groupsInterior) =>
          gesture('Blend Interior Effects').onchange({ groupsInterior })}
      />
    </div>
    <div title="The layers that are clipped to this one take on its blend mode and fill opacity.">
      <Checkbox
        label="Blend clipped layers as a group"
        checked={!styling.clipsApart}
        onchange={(on) =>
          gesture('Blend Clipped Layers').onchange({ clipsApart: on ? undefined : true })}
      />
    </div>
    {#if hasMask}
      <div title="Effects follow the layer’s outline without the mask, which then hides them too.">
        <Checkbox
          label="Layer mask hides effects"
          checked={styling.maskHidesEffects === true}
          onchange={(on) =>
            gesture('Mask Hides Effects').onchange({ maskHidesEffects: on || undefined })}
        />
      </div>
    {/if}
  {/if}
</Section>

<style>
  .channels {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    justify-content: space-between;
  }
</style>
