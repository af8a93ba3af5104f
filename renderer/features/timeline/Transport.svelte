<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import Repeat from '@lucide/svelte/icons/repeat';
  import SkipBack from '@lucide/svelte/icons/skip-back';
  import SkipForward from '@lucide/svelte/icons/skip-forward';
  import TimerOff from '@lucide/svelte/icons/timer-off';
  import {
    DEFAULT_ANIMATION,
    MAX_FPS,
    MAX_FRAMES,
    MIN_FPS,
    withAnimation,
  } from '@shared/document/create';
  import type { Animation } from '@shared/document/document';
  import type { Snippet } from 'svelte';
  import CommandButton from '../../ui/CommandButton.svelte';
  import type { OpenDocument } from '../../editor/open-document.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import NumberField from '../../ui/NumberField.svelte';
  import { formatNumber } from '../../ui/numbers';

  let { open, children }: { open: OpenDocument; children: Snippet } = $props();

  const { playback } = $derived(open);
  const { frames, fps } = $derived(open.document.animation ?? DEFAULT_ANIMATION);

  function retime(label: string, animation: Animation): void {
    open.edit(label, (document) => withAnimation(document, animation));
  }
</script>

<header>
  <IconButton icon={SkipBack} label="First Frame" onclick={() => playback.goTo(0)} />
  <CommandButton command="animation.play" icon={playback.playing ? Pause : Play} />
  <IconButton icon={SkipForward} label="Last Frame" onclick={() => playback.goTo(frames - 1)} />
  <IconButton
    icon={Repeat}
    label="Loop"
    pressed={playback.loop}
    onclick={() => (playback.loop = !playback.loop)}
  />
  <span class="muted caption">Frame</span>
  <NumberField
    label="Frame"
    value={open.moment.frame + 1}
    min={1}
    max={frames}
    integer
    onchange={(number) => playback.goTo(number - 1)}
  />
  <span class="muted">of</span>
  <NumberField
    label="Number of frames"
    value={frames}
    min={1}
    max={MAX_FRAMES}
    integer
    onchange={(count) => retime('Number of Frames', { frames: count, fps })}
  />
  <span class="muted">at</span>
  <NumberField
    label="Frames a second"
    value={fps}
    min={MIN_FPS}
    max={MAX_FPS}
    onchange={(rate) => retime('Frame Rate', { frames, fps: rate })}
  />
  <span class="duration muted figures truncate">
    fps · {formatNumber(Math.round((frames / fps) * 100) / 100)} s
  </span>
  {@render children()}
  <CommandButton
    command="animation.toggle"
    label="Remove the animation and keep this frame’s values"
    icon={TimerOff}
  />
</header>

<style>
  header {
    --number-width: 48px;
    display: flex;
    align-items: center;
    gap: var(--space-1);
    height: var(--bar-height);
    padding: 0 var(--space-2);
    border-bottom: 1px solid var(--line);
  }
  .caption {
    margin-left: var(--space-3);
  }
  .duration {
    flex: 1;
  }
</style>
